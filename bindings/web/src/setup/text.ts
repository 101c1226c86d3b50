// Parses a setup's text, and finds the line of a field in it.
import { CamrigError } from "../error.js";
import { parse, TomlError } from "./toml.js";

const MOST_CHARACTERS = 16 << 20;
/** The search for a line of TOML gives up once it has parsed this many characters. */
const SEARCH_BUDGET = 8 << 20;
/** A JSON string, and the colon that makes it a key. */
const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|\n/g;

/** What a word processor or a web page may have left in text that does not parse. Most of it cannot be seen. */
const PASTED: readonly (readonly [RegExp, string])[] = [
  [/[\u00a0\u200b]/, "holds a no-break or zero-width space: type a plain one"],
  [/[“”‘’]/, "holds a curly quote: type a straight one"],
  [/[−–]/, "holds a dash or a minus sign: type a plain `-`"],
  [/`/, "holds a backtick: remove any Markdown fence"],
];

export interface Parsed {
  tree: unknown;
  /** The line of a field, given the keys and indices that lead to it. */
  lineOf(steps: readonly string[]): number | undefined;
}

export function parseText(saved: string): Parsed {
  if (saved.length > MOST_CHARACTERS) throw new CamrigError("text", "is over the limit of 16 MiB");
  const text = saved.replace(/^\uFEFF+/, "").replace(/\r\n?/g, "\n");
  if (text.trim() === "") throw new CamrigError("text", "the file is empty");
  return text.trimStart().startsWith("{") ? parseJson(text) : parseToml(text);
}

function syntaxError(text: string, line: number, cause: string): CamrigError {
  const written = text.split("\n")[line - 1]?.split("#")[0] ?? "";
  const advice = PASTED.find(([letters]) => letters.test(written))?.[1];
  return new CamrigError("text", `line ${line}: ${advice ?? cause}`);
}

function parseJson(text: string): Parsed {
  let tree: unknown;
  try {
    tree = JSON.parse(text);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    // Engines word it as they like, and some give no position.
    const position = /at position (\d+)/.exec(cause)?.[1];
    if (position === undefined) throw new CamrigError("text", cause);
    throw syntaxError(text, text.slice(0, Number(position)).split("\n").length, cause);
  }
  // With its line in each key, a second parse shows where a field is, and keeps both of any that is given twice.
  let [line, count] = [1, 0];
  const marked = text.replace(JSON_STRING, (token, colon?: string) => {
    const written = colon ? `"${line} ${count++} ${token.slice(1)}` : token;
    line += token.split("\n").length - 1;
    return written;
  });
  const lines = JSON.parse(marked, refuseRepeats);
  return { tree, lineOf: (steps) => lineInJson(lines, steps) };
}

function unmark(key: string): { line: number; name: string } {
  return { line: parseInt(key), name: key.replace(/^\d+ \d+ /, "") };
}

function refuseRepeats(_: string, value: unknown): unknown {
  if (!isTable(value)) return value;
  const seen = new Set<string>();
  for (const { line, name } of Object.keys(value).map(unmark)) {
    if (seen.has(name)) throw new CamrigError("text", `line ${line}: \`${name.slice(0, 64)}\` is given twice`);
    seen.add(name);
  }
  return value;
}

function lineInJson(marked: unknown, [step, ...rest]: readonly string[]): number | undefined {
  if (Array.isArray(marked)) return lineInJson(marked[Number(step)], rest);
  if (!isTable(marked)) return undefined;
  const key = Object.keys(marked).find((key) => step === undefined || isSameName(unmark(key).name, step));
  if (key === undefined) return undefined;
  return (rest.length > 0 ? lineInJson(marked[key], rest) : undefined) ?? unmark(key).line;
}

function parseToml(text: string): Parsed {
  try {
    const tree = parse(text);
    return { tree, lineOf: (steps) => lineInToml(text.split("\n"), steps.slice(0, depthIn(tree, steps))) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw new CamrigError("text", String(error));
    const cause = error.message.split("\n")[0].replace("Invalid TOML document: ", "");
    throw syntaxError(text, error.line, `${cause} (column ${error.column})`);
  }
}

/** The parser keeps no positions. So this is the line after the most lines that parse, and do not hold the field. */
function lineInToml(lines: readonly string[], steps: readonly string[]): number | undefined {
  let [without, spent] = [0, 0];
  for (let count = 1; count <= lines.length && steps.length > 0 && spent < SEARCH_BUDGET; count++) {
    const start = lines.slice(0, count).join("\n");
    spent += start.length + 1;
    try {
      if (depthIn(parse(start), steps) === steps.length) return without + 1;
      without = count;
    } catch {
      // It ends inside a value of many lines.
    }
  }
  return undefined;
}

/** How many of the steps can be taken. */
function depthIn(tree: unknown, [step, ...rest]: readonly string[]): number {
  if (step === undefined || typeof tree !== "object" || tree === null) return 0;
  const entry = Object.entries(tree).find(([key]) => isSameName(key, step));
  return entry ? 1 + depthIn(entry[1], rest) : 0;
}

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isSameName(a: string, b: string): boolean {
  const fold = (name: string): string => name.trim().toLowerCase().replace(/[- ]/g, "_");
  return fold(a) === fold(b);
}
