import { LIMITS } from '../../../limits';
import { jsonBytes } from '../../json';
import { formatPath, type Path } from '../../mistake';
import { Rejection, type Verdict } from '../../rejection';
import type { SaveProblem } from './save';

/** The stored rejection also holds the save, and must fit in one commit. */
const LISTED_BYTES = (LIMITS.commitBytes - LIMITS.commandBytes) / 2;

type Counts = Pick<SaveProblem, 'requested' | 'done'>;

/** The problems found while loading one save. */
export class Findings {
  readonly problems: SaveProblem[] = [];
  /** Those that cost the player something, unlike a limit that was waived or a place that changed. */
  readonly losses: SaveProblem[] = [];

  note(path: Path, { reasonCode, detail }: Omit<Verdict, 'details'>, counts?: Counts): SaveProblem {
    const problem = { path: formatPath(path), reasonCode, message: detail, ...counts };
    this.problems.push(problem);
    return problem;
  }

  lose(path: Path, verdict: Omit<Verdict, 'details'>, counts?: Counts): void {
    this.losses.push(this.note(path, verdict, counts));
  }

  malformed(path: Path, detail: string): void {
    this.lose(path, { reasonCode: 'invalid_save', detail });
  }
}

export function invalidSave(all: readonly SaveProblem[]): Rejection {
  let bytes = 0;
  const problems = all.filter((problem) => (bytes += jsonBytes(problem)) <= LISTED_BYTES);
  const first = problems[0] ? ` The first is at ${problems[0].path}: ${problems[0].message}` : '';
  return new Rejection('invalid_save', `The save has ${all.length} problem(s).${first}`, {
    count: all.length,
    problems,
  });
}
