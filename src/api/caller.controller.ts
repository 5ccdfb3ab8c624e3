import { Controller, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { ROLES, type Caller, type Role } from '../api-keys';
import { Versioned } from '../commands/request';
import { Problem } from '../problem';
import { reply } from '../reply';
import { SignInLinks } from '../sign-in-links';
import { Field } from '../validation/field';
import { oneOf, STRING, TEXT } from '../validation/types';
import { bodyOf, send } from './exchange';
import { Answer } from './reply-shapes';
import { Route } from './route';

const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-real-ip', 'via'];

export class CallerIdentity extends Answer implements Caller {
  @Field(STRING) name!: string;
  @Field(oneOf(...ROLES)) role!: Role;
}

class TicketRequest extends Versioned {
  @Field(TEXT, 'From the fragment of a sign-in link.') ticket!: string;
}

export class ConsoleKey extends Answer {
  @Field(STRING, 'Of an ops key that lasts until the service stops.') secret!: string;
}

@Controller('caller')
export class CallerController {
  constructor(private readonly links: SignInLinks) {}

  @Route('GET', '', {
    access: 'read',
    isAlwaysOpen: true,
    summary: "Tell the name and role of the caller's key",
    replies: { 200: CallerIdentity },
  })
  getCaller(@Req() request: FastifyRequest, @Res() response: FastifyReply): void {
    send(response, reply(request.caller));
  }

  @Route('POST', 'ticket', {
    access: 'public',
    summary: "Exchange the ticket of the console's sign-in link for a key",
    body: TicketRequest,
    bodyLimit: 1024,
    replies: { 200: ConsoleKey },
  })
  redeemTicket(@Req() request: FastifyRequest, @Res() response: FastifyReply): void {
    if (!this.links.redeem(bodyOf(request, TicketRequest).ticket))
      throw new Problem('unauthorized', 'This sign-in link has been used, or has lapsed.');
    if (!isFromThisMachine(request))
      throw new Problem('unauthorized', "A sign-in link works only on the service's own machine.");
    send(response.header('cache-control', 'no-store'), reply({ secret: this.links.key.secret }));
  }
}

/** Only a second line of defence behind the ticket, since a proxy on this machine need not declare itself. */
function isFromThisMachine({ socket, headers }: FastifyRequest): boolean {
  return socket.remoteAddress === socket.localAddress && !PROXY_HEADERS.some((name) => name in headers);
}
