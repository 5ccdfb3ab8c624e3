import { Controller, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Jobs, type Job } from '../maintenance/jobs';
import { PARTS, type Fault, type Part } from '../maintenance/verify/report';
import { reply } from '../reply';
import { Field, Optional } from '../validation/field';
import { COUNT, listOf, object, oneOf, STRING } from '../validation/types';
import { idOf, send } from './exchange';
import { Answer } from './reply-shapes';
import { Route } from './route';

class JobProgress {
  @Field(STRING) step!: string;
  @Field(COUNT) done!: number;
  @Optional(COUNT) total?: number;
}

class Finding implements Fault {
  @Field(oneOf(...PARTS)) part!: Part;
  @Field(STRING) message!: string;
}

class JobResult {
  @Field(COUNT) commits!: number;
  @Optional(COUNT) events?: number;
  @Optional(COUNT) streams?: number;
  @Optional(COUNT, 'Of a verify: 0 if all is sound.') faultCount?: number;
  @Optional(listOf(Finding), 'The first few of each part.') faults?: Finding[];
  @Optional(listOf(Finding), 'What could not be checked.') skipped?: Finding[];
}

export class JobState extends Answer {
  @Field(STRING) id!: string;
  @Field(oneOf('rebuild', 'verify')) kind!: Job['kind'];
  @Field(oneOf('running', 'done', 'failed')) status!: Job['status'];
  @Field(object(JobProgress)) progress!: JobProgress;
  @Optional(object(JobResult)) result?: JobResult;
  @Optional(STRING) error?: string;
}

/** These look after one instance's files, and never change the log, so they are no commands. */
@Controller('admin')
export class AdminController {
  constructor(private readonly jobs: Jobs) {}

  @Route('POST', 'rebuild', {
    access: 'ops',
    summary: 'Start rebuilding the projections',
    replies: { 202: JobState },
  })
  startRebuild(@Res() response: FastifyReply): void {
    send(response, reply(this.jobs.start('rebuild'), 202));
  }

  @Route('POST', 'verify', {
    access: 'ops',
    summary: 'Start checking the log and the projections',
    replies: { 202: JobState },
  })
  startVerify(@Res() response: FastifyReply): void {
    send(response, reply(this.jobs.start('verify'), 202));
  }

  @Route('GET', 'jobs/:id', {
    access: 'ops',
    summary: 'See how a rebuild or check is going',
    replies: { 200: JobState },
  })
  getJob(@Req() request: FastifyRequest, @Res() response: FastifyReply): void {
    send(response, reply(this.jobs.get(idOf(request))));
  }
}
