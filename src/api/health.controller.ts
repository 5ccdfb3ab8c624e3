import { Controller } from '@nestjs/common';
import { Problem } from '../problem';
import { Readiness } from './readiness';
import { Health } from './reply-shapes';
import { Route } from './route';

@Controller('health')
export class HealthController {
  constructor(private readonly readiness: Readiness) {}

  @Route('GET', 'live', {
    access: 'public',
    summary: 'Whether the process answers',
    replies: { 200: Health },
  })
  live(): Health {
    return { status: 'ok' };
  }

  @Route('GET', 'ready', {
    access: 'public',
    summary: 'Whether it can take commands',
    replies: { 200: Health },
  })
  ready(): Health {
    const { obstacle } = this.readiness;
    if (obstacle) throw new Problem('unavailable', obstacle);
    return { status: 'ok' };
  }
}
