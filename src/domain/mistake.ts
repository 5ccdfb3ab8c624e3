export type Path = readonly (string | number)[];

/** Something wrong in a document that a user wrote, and where. */
export interface Mistake {
  readonly path: Path;
  readonly message: string;
}

/** `items[3].stackMax` */
export function formatPath(path: Path): string {
  return path.map((step, at) => (typeof step === 'number' ? `[${step}]` : at ? `.${step}` : step)).join('');
}
