import sql, { join, raw, type Sql } from 'sql-template-tag';

export function parseTags(tags: string | null): unknown {
  return JSON.parse(tags ?? '{}');
}

/** A list of `name:value`; null if there are no tags. */
const TAG_LABELS = raw(
  `list_transform(map_entries(tags::JSON::MAP(VARCHAR, VARCHAR)), lambda each: each.key || ':' || each.value)`,
);

/** Tags are canonical JSON, which is much quicker to search than to parse. A name may hold a colon itself. */
export function hasTag(tag: string): Sql {
  // These can follow a closing quote too, so a search would take the text between two strings for a name.
  if (/^[:,}]/.test(tag)) {
    return sql`(list_contains(json_keys(tags), ${tag}) OR list_contains(${TAG_LABELS}, ${tag}))`;
  }
  const forms = [...tag.matchAll(/:/g)].map(({ index }) => {
    return `${JSON.stringify(tag.slice(0, index))}:${JSON.stringify(tag.slice(index + 1))}`;
  });
  const tests = [`${JSON.stringify(tag)}:"`, ...forms].flatMap((form) => [
    sql`starts_with(tags, ${`{${form}`})`,
    sql`contains(tags, ${`",${form}`})`,
  ]);
  return join(tests, ' OR ', '(', ')');
}

/** `name:value`. With no name given, a command counts once for each of its tags. */
export function tagLabel(groupBy: string): Sql {
  const name = groupBy.slice('tag:'.length);
  if (name !== '') return sql`${`${name}:`} || (tags::JSON::MAP(VARCHAR, VARCHAR))[${name}]`;
  return sql`unnest(coalesce(${TAG_LABELS}, [NULL]))`;
}
