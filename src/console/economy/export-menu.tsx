import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { useSession } from '../session/session';
import type { Period } from '../ui/period';
import { Notice, Spinner } from '../ui/states';
import type { Goods } from './goods';

const TABLES = {
  ledger: { operation: 'exportLedger', label: 'Ledger' },
  rejections: { operation: 'exportRejections', label: 'All rejections' },
  moves: { operation: 'exportMoves', label: 'All moves' },
} as const;
const FORMATS = [
  ['csv', 'CSV'],
  ['parquet', 'Parquet'],
  ['ndjson', 'NDJSON'],
] as const;
const SAVE_WITHIN_MS = 60_000;

type TableName = keyof typeof TABLES;

interface ExportMenuProps {
  readonly tables: readonly TableName[];
  readonly period: Period;
  /** Narrows the ledger. */
  readonly goods?: Goods;
}

/** A plain link could not carry the key, so the file is fetched and then handed to the browser. */
function save(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVE_WITHIN_MS);
}

export function ExportMenu({ tables, period, goods }: ExportMenuProps): ReactNode {
  const { stowage } = useSession();
  const id = useId();
  const { mutate, isPending, error } = useMutation({
    mutationFn: async ({ table, format }: { table: TableName; format: (typeof FORMATS)[number][0] }) => {
      const asked = { format, ...period, ...(table === 'ledger' && goods) };
      // A Parquet file is written whole before its first byte is sent.
      const patience = { deadlineMs: Infinity, maxAttempts: 3 };
      const response = await stowage.download(TABLES[table].operation, asked, patience);
      save(await response.blob(), `${table}.${format}`);
    },
  });
  const goodsId = goods?.currency ?? goods?.itemId;
  return (
    <>
      <button className="export-button" popoverTarget={id}>
        {isPending ? <Spinner /> : <Download />} Export
      </button>
      <div id={id} popover="auto" className="export-menu">
        <p className="muted">Every row of the chosen period</p>
        {tables.map((table) => (
          <div key={table} role="group" aria-label={TABLES[table].label}>
            <b className="clipped">
              {TABLES[table].label}
              {table === 'ledger' && goodsId !== undefined && ` of ${goodsId}`}
            </b>
            {FORMATS.map(([format, label]) => (
              <button
                key={format}
                className="small"
                disabled={isPending}
                onClick={() => mutate({ table, format })}
              >
                {label}
              </button>
            ))}
          </div>
        ))}
        {error && <Notice tone="bad">{error.message}</Notice>}
      </div>
    </>
  );
}
