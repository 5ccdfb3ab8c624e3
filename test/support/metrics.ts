import { accepted } from '../api/helpers';

/** Each sample's value, under its name and labels without the prefix. */
export async function scrape(api) {
  const text = await accepted(api.get('/metrics', { as: 'analyst' }));
  const samples = [...text.matchAll(/^stowage_(\S+) (\S+)$/gm)];
  return Object.fromEntries(
    samples.map(([, name, value]) => [name, Number(value.replace('Inf', 'Infinity'))]),
  );
}
