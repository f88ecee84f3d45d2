import { OperatorError } from "@hookledger/runtime";
import { LineCounter, parseDocument, visit } from "yaml";
import { placeholderAt, SECRET_KINDS, type SecretKind } from "./secrets.ts";

const VARIABLE = /\$\{([A-Za-z_]\w*)\}/g;
// Braces mean something to YAML, so a variable goes through the parser between two private-use characters.
const MARKED_VARIABLE = /\uE000(\w+)\uE001/g;
const WHOLE_NUMBER = /^(0|-?[1-9]\d{0,14})$/;

/**
 * Reads YAML with every scalar exact. Only a plain whole number becomes a number: YAML's own rules would round an
 * unquoted amount and turn an unquoted `0x…` address into a float. `${NAME}` in a value reads the environment.
 * Secrets of a kind that is not `needed` are not read, so their variables may be unset.
 */
export function readYaml(
  source: string,
  env: NodeJS.ProcessEnv,
  needed: readonly SecretKind[] = SECRET_KINDS,
): unknown {
  const lineCounter = new LineCounter();
  const document = parseDocument(source.replace(VARIABLE, "\uE000$1\uE001"), {
    lineCounter,
    prettyErrors: false,
    merge: true,
  });
  const [fault] = document.errors;
  // The parser's own message may quote the line, and the line may hold a secret.
  if (fault)
    throw new OperatorError(
      `line ${lineCounter.linePos(fault.pos[0]).line} is not valid YAML (${fault.code.toLowerCase().replaceAll("_", " ")})`,
    );

  visit(document, {
    Scalar(_key, scalar) {
      if (typeof scalar.value === "number" && !WHOLE_NUMBER.test(scalar.source ?? "")) scalar.value = scalar.source;
    },
  });
  try {
    return substitute(document.toJS() ?? {}, [], env, needed);
  } catch (error) {
    if (error instanceof ReferenceError)
      throw new OperatorError("a value that starts with * names no anchor: put it in quotes");
    throw error;
  }
}

function substitute(value: unknown, path: string[], env: NodeJS.ProcessEnv, needed: readonly SecretKind[]): unknown {
  if (Array.isArray(value)) return value.map((item, index) => substitute(item, [...path, String(index)], env, needed));
  if (typeof value === "object" && value !== null) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, substitute(item, [...path, key], env, needed)]),
    );
  }
  if (typeof value !== "string" && typeof value !== "number") return value;
  const placeholder = placeholderAt(path, needed);
  if (placeholder !== undefined) return placeholder;
  if (typeof value === "number") return value;
  const text = value.replace(MARKED_VARIABLE, (_match, name: string) => {
    const setting = env[name]?.trim();
    if (!setting)
      throw new OperatorError(
        `${path.join(".")}: the environment variable ${name} is ${setting === undefined ? "not set" : "empty"}`,
      );
    return setting;
  });
  return text !== value && WHOLE_NUMBER.test(text) ? Number(text) : text;
}
