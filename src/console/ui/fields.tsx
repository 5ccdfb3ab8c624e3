import type { ReactNode } from 'react';
import { changeAddress, useAddress } from '../address';

export function textIn(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === 'string' ? value : '';
}

export function Field({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

/** Each value with its label. */
export type Choices = readonly (readonly [value: string, label: string])[];

export function asChoices(values: readonly string[]): Choices {
  return values.map((value) => [value, value]);
}

export function Options({ of }: { of: Choices }): ReactNode {
  return of.map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

interface FilterProps {
  /** Of its parameter in the URL. */
  readonly name: string;
  readonly label: string;
}

/** A ref that sets an input whenever its value in the URL changes. A new `key` would lose the focus. */
export function following(value = ''): (input: HTMLInputElement | null) => void {
  return (input) => {
    if (input && input.dataset.applied !== value) input.value = input.dataset.applied = value;
  };
}

/** Applies on Enter or on leaving it, since a filter matches exactly and half an id matches nothing. */
export function TextFilter({ name, label, example }: FilterProps & { example?: string }): ReactNode {
  const value = useAddress().get(name) ?? '';
  const apply = (input: HTMLInputElement): void => {
    if (input.value !== value) changeAddress({ [name]: input.value });
  };
  return (
    <Field label={label}>
      <input
        ref={following(value)}
        className={value && 'applied'}
        placeholder={example ?? 'Any'}
        spellCheck={false}
        onBlur={(event) => apply(event.currentTarget)}
        onKeyDown={(event) => event.key === 'Enter' && apply(event.currentTarget)}
      />
    </Field>
  );
}

export function ChoiceFilter({ name, label, choices }: FilterProps & { choices: Choices }): ReactNode {
  const value = useAddress().get(name) ?? '';
  return (
    <Field label={label}>
      <select
        className={value && 'applied'}
        value={value}
        onChange={(event) => changeAddress({ [name]: event.target.value })}
      >
        <Options of={[['', 'Any'], ...choices]} />
        {value && !choices.some(([known]) => known === value) && <option>{value}</option>}
      </select>
    </Field>
  );
}

export function FilterBar({ names, children }: { names: readonly string[]; children: ReactNode }): ReactNode {
  const address = useAddress();
  return (
    <div className="filter-bar" role="group" aria-label="Filters">
      {children}
      <button
        className="quiet"
        disabled={!names.some((name) => address.has(name))}
        onClick={() => changeAddress(Object.fromEntries(names.map((name) => [name, undefined])))}
      >
        Clear
      </button>
    </div>
  );
}

/** The first choice is the default, and has no value. */
export function Segments({ name, label, choices }: FilterProps & { choices: Choices }): ReactNode {
  const chosen = useAddress().get(name) ?? '';
  return (
    <div className="segments" role="group" aria-label={label}>
      {choices.map(([value, text]) => (
        <button key={value} aria-pressed={value === chosen} onClick={() => changeAddress({ [name]: value })}>
          {text}
        </button>
      ))}
    </div>
  );
}

/** For a card's header. The first choice is the default, and has no value. */
export function QuietChoice({ name, label, choices }: FilterProps & { choices: Choices }): ReactNode {
  return (
    <select
      className="quiet"
      aria-label={label}
      value={useAddress().get(name) ?? ''}
      onChange={(event) => changeAddress({ [name]: event.target.value })}
    >
      <Options of={choices} />
    </select>
  );
}

export function OrderChoice(): ReactNode {
  return (
    <QuietChoice
      name="order"
      label="Order"
      choices={[
        ['', 'Newest first'],
        ['oldest', 'Oldest first'],
      ]}
    />
  );
}
