import { startService } from '../support/service';
import { blocksOf, page } from './pages';

function readMessage(block) {
  const [head, body] = block.trim().split('\n\n');
  const [start, ...headers] = head.split('\n');
  return {
    start: start.split(' '),
    headers: Object.fromEntries(
      headers.map((line) => line.replace(/^[^:]+/, (name) => name.toLowerCase()).split(': ')),
    ),
    body,
  };
}

it('gets the answer shown for each request on the page', async () => {
  const api = await startService();
  const messages = blocksOf(page('recipes.md'), 'http').map(readMessage);
  expect(messages.length).toBeGreaterThan(30);
  while (messages.length > 0) {
    const [
      {
        start: [method, path],
        headers,
        body,
      },
      shown,
    ] = messages.splice(0, 2);
    const answer = await api.send(method, path, { headers, body });
    expect({ path, ...answer }).toMatchObject({
      path,
      status: Number(shown.start[1]),
      body: JSON.parse(shown.body),
    });
  }
});
