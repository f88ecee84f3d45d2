import type { ReactNode } from "react";
import { inWords } from "../format.ts";
import { changeFilters, useFilters } from "../url-filters.ts";
import { Field } from "./field.tsx";

interface SelectFilterProps {
  name: string;
  options: readonly string[];
  /** What it means to choose none. Without it, the first option is the default. */
  any?: string;
  label?(option: string): string;
}

export function SelectFilter({ name, options, any, label = inWords }: SelectFilterProps): ReactNode {
  const value = useFilters()[name] ?? "";
  return (
    <select aria-label={inWords(name)} value={value} onChange={({ target }) => changeFilters({ [name]: target.value })}>
      {any && <option value="">{any}</option>}
      {options.map((option) => (
        <option key={option} value={option}>
          {label(option)}
        </option>
      ))}
    </select>
  );
}

/** Filters that are typed, and so take effect together, when they are applied. */
export function TypedFilters({ fields }: { fields: { name: string; label: string; type?: "date" }[] }): ReactNode {
  const filters = useFilters();
  const apply = (form: FormData): void =>
    changeFilters(Object.fromEntries(fields.map(({ name }) => [name, String(form.get(name)).trim()])));

  return (
    <form className="row filters" action={apply}>
      {fields.map((field) => (
        <Field key={field.name} {...field} defaultValue={filters[field.name] ?? ""} />
      ))}
      <button type="submit">Apply</button>
    </form>
  );
}
