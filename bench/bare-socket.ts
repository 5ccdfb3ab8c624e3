import { once } from 'node:events';
import type { Socket } from 'node:net';
import { WebSocket } from 'ws';
import { percentile, type Contender } from './contest';
import { SECRET, type Server } from './servers';

/** To a socket what wrk is to HTTP: keeps entries in flight, and reads no more of an answer than its ref and status. */
export function bareSocket(name: string, server: Server, inFlight: number, entry: () => object): Contender {
  async function run(seconds: number) {
    const socket = new WebSocket(`${server.url}/game/socket`, {
      headers: { authorization: `Bearer ${SECRET}` },
    });
    let wire: Socket;
    socket.once('upgrade', (response) => (wire = response.socket));
    await once(socket, 'open');
    const [sentAt, times, start]: [number[], number[], number] = [[], [], performance.now()];
    const send = (): void => {
      if (!wire.writableCorked) {
        wire.cork();
        process.nextTick(() => wire.uncork());
      }
      socket.send(JSON.stringify(Object.assign(entry(), { ref: sentAt.push(performance.now()) - 1 })));
    };
    await new Promise<void>((resolve, reject) => {
      socket.on('message', (frame: Buffer) => {
        const ref = /^\{"ref":(\d+),"status":200/.exec(frame.toString('latin1', 0, 32))?.[1];
        if (ref === undefined) reject(new Error(`Not accepted: ${frame.toString()}`));
        times.push(performance.now() - sentAt[Number(ref)]);
        if (performance.now() - start < seconds * 1000) send();
        else if (times.length === sentAt.length) resolve();
      });
      for (let n = 0; n < inFlight; n++) send();
    });
    socket.close();
    return { perSecond: (times.length * 1000) / (performance.now() - start), p99Ms: percentile(times, 0.99) };
  }
  return { name, run };
}
