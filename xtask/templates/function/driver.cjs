// Calls a `.js` submission as a judge would, with arguments from stdin, and prints the answer as
// JSON. xtask puts `name`, `parameters`, `result` and its `source` above this; a type there is that
// of the innermost items. All of this counts against the solver's limits, so it is kept quick.
// xtask has checked the input. It may hold one call after another, and each answer gets a line.

const fs = require("node:fs");
const vm = require("node:vm");

const [SPACE, QUOTE, BACKSLASH, OPEN, CLOSE] = Buffer.from(' "\\[]');

// Where the JSON value that begins at `start` ends.
function endOfValue(input, start) {
  let depth = 0;
  for (let at = start; at < input.length; at++) {
    const byte = input[at];
    if (depth === 0 && at > start && (byte <= SPACE || byte === QUOTE || byte === OPEN)) return at;
    if (byte === QUOTE) {
      for (at++; at < input.length && input[at] !== QUOTE; at++) if (input[at] === BACKSLASH) at++;
    } else if (byte === OPEN) {
      depth++;
    } else if (byte === CLOSE) {
      depth--;
    }
    if (depth === 0 && (byte === QUOTE || byte === CLOSE)) return at + 1;
  }
  return input.length;
}

// The texts of the JSON values in `input`, which has blanks between them.
function* splitValues(input) {
  for (let start = 0; start < input.length; start++) {
    if (input[start] <= SPACE) continue;
    const end = endOfValue(input, start);
    yield input.toString("utf8", start, end);
    start = end - 1;
  }
}

// JSON.parse would round an integer past 2^53, so those pass through it as strings.
function parseIntegers(json) {
  const quoteIfLarge = (digits) => (Number.isSafeInteger(Number(digits)) ? digits : `"${digits}"`);
  const quoted = json.replace(/[-+.\deE]{16,}/g, quoteIfLarge);
  const revive = (value) =>
    Array.isArray(value) ? value.map(revive) : typeof value === "string" ? BigInt(value) : value;
  return quoted === json ? JSON.parse(json) : revive(JSON.parse(quoted));
}

function show(value) {
  if (result !== "i64" && result !== "f64") return JSON.stringify(value);
  // JSON.stringify refuses a BigInt, and would show NaN as null.
  if (!Array.isArray(value)) return `${value}`;
  return `[${(Array.isArray(value[0]) ? value.map(show) : value).join(",")}]`;
}

function describe(error) {
  if (error instanceof RangeError && error.message.includes("call stack")) {
    return `${error}\nNode stops a recursion 10,000 to 30,000 calls deep; use a loop and a Vec as the stack`;
  }
  if (error instanceof WebAssembly.RuntimeError) {
    return `${error}\nthe Rust ran out of memory or of stack, or it aborted`;
  }
  return error.message;
}

const solution = vm.compileFunction(`${source}\nreturn ${name};`)();
const texts = splitValues(fs.readFileSync(0));
try {
  let values = [];
  for (const text of texts) {
    values.push(parameters[values.length] === "i64" ? parseIntegers(text) : JSON.parse(text));
    if (values.length === parameters.length) {
      process.stdout.write(`${show(solution(...values))}\n`);
      values = [];
    }
  }
} catch (error) {
  console.error(describe(error));
  process.exitCode = 1;
}
