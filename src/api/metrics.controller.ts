import { Controller, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Registry, register as ofProcess } from 'prom-client';
import { Route } from './route';

@Controller('metrics')
export class MetricsController {
  constructor(private readonly registry: Registry) {}

  @Route('GET', '', {
    access: 'audit',
    isAlwaysOpen: true,
    summary: 'Scrape metrics, in the Prometheus text format',
    replies: {},
    stream: { mediaTypes: ['text/plain'] },
  })
  async getMetrics(@Res() response: FastifyReply): Promise<void> {
    const all = Registry.merge([ofProcess, this.registry]);
    void response.type(all.contentType).send(await all.metrics());
  }
}
