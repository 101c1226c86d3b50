// Changes one field of a setup's text.
import { parse, stringify } from "smol-toml";

export type Table = Record<string, unknown>;

export function isJson(text: string): boolean {
  return text.trimStart().startsWith("{");
}

/** A field by its dotted name, such as `lens.near`. */
export function fieldOf(table: unknown, name: string): unknown {
  return name.split(".").reduce((inner, key) => (inner as Table | undefined)?.[key], table);
}

/** The text with one setting of one camera changed. A settings file is its own only camera. */
export function withSetting(text: string, camera: number, name: string, value: number): string {
  const setup: Table = isJson(text) ? JSON.parse(text) : parse(text);
  const path = name.split(".");
  const cameras = setup[spelling(setup, "cameras")] as Table[] | undefined;
  let table = cameras?.[camera] ?? setup;
  for (const group of path.slice(0, -1)) table = (table[spelling(table, group)] ??= {}) as Table;
  table[spelling(table, path[path.length - 1])] = value;
  if (isJson(text)) return JSON.stringify(setup, null, 2) + "\n";
  const written = stringify(setup);
  return editInPlace(text, camera, name, value, setup) ?? written;
}

/** camrig reads a name in any case, with `-` or `_`. */
function spelling(table: Table, name: string): string {
  const letters = (text: string) => text.toLowerCase().replace(/[-_ ]/g, "");
  return Object.keys(table).find((key) => letters(key) === letters(name)) ?? name;
}

/** Keeps the comments, where the camera is a `[[cameras]]` of plain lines. It gives up if that would mean anything else. */
function editInPlace(text: string, camera: number, name: string, value: number, wanted: Table): string | undefined {
  const lines = text.split("\n");
  const header = lines.flatMap((line, index) => (line.trim() === "[[cameras]]" ? index : []))[camera] ?? -1;
  let line = header + 1;
  while (lines[line]?.trim() && !lines[line].startsWith("[") && !lines[line].startsWith(`${name} =`)) line++;
  if (lines[line]?.startsWith(`${name} =`)) lines[line] = lines[line].replace(/=\s*[^\s#]+/, `= ${value}`);
  else lines.splice(line, 0, `${name} = ${value}`);
  const edited = lines.join("\n");
  try {
    return stringify(parse(edited)) === stringify(wanted) ? edited : undefined;
  } catch {
    return undefined;
  }
}
