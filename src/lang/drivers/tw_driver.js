// Calls a JavaScript `solution`. With several calls, each gets a new context.
'use strict';
const fs = require('fs');
const vm = require('vm');

const MAX_DEPTH = 32;
/** What Node adds to the language, and solutions use. */
const HOST_GLOBALS = ['console', 'process', 'Buffer', 'structuredClone', 'performance', 'setTimeout'];

const request = fs.readFileSync(4);
let at = 0;

/** @returns {string} */
function takePayload() {
  const start = at + 2;
  at = request.indexOf(10, start) + 1;
  return request.latin1Slice(start, at - 1);
}

/**
 * @param {() => unknown[]} newArray Makes an array of the solution's own context.
 * @param {(digits: string) => number | bigint} integer
 * @returns {unknown}
 */
function take(newArray, integer) {
  const tag = String.fromCharCode(request[at]);
  const payload = takePayload();
  if (tag === 'i') return integer(payload);
  if (tag === 'f') return Number(payload);
  if (tag === 'b') return payload === '1';
  const length = Number(payload);
  if (tag === 's') {
    at += length + 1;
    return request.toString('utf8', at - length - 1, at - 1);
  }
  const items = newArray();
  while (items.length < length) items.push(take(newArray, integer));
  return items;
}

/**
 * If one integer of an argument is too large for a number, all of them are BigInts.
 * @param {() => unknown[]} newArray
 * @returns {unknown}
 */
function takeArgument(newArray) {
  const start = at;
  let isExact = true;
  const value = take(newArray, (digits) => {
    const number = Number(digits);
    isExact = isExact && Number.isSafeInteger(number);
    return number;
  });
  if (isExact) return value;
  at = start;
  return take(newArray, BigInt);
}

/**
 * @param {unknown} value
 * @param {number} depth
 * @returns {string}
 */
function spell(value, depth) {
  if (typeof value === 'boolean') return `b ${Number(value)}\n`;
  if (typeof value === 'bigint' || Number.isSafeInteger(value)) return `i ${value}\n`;
  if (typeof value === 'number') return `f ${value}\n`;
  if ((Array.isArray(value) || ArrayBuffer.isView(value)) && depth < MAX_DEPTH) {
    let text = `l ${value.length}\n`;
    for (let index = 0; index < value.length; index++) text += spell(value[index], depth + 1);
    return text;
  }
  // Half of a surrogate pair has no UTF-8.
  const isText = typeof value === 'string' && Buffer.from(value).toString() === value;
  const text = isText ? value : require('util').inspect(value).slice(0, 200);
  return `${isText ? 's' : 'x'} ${Buffer.byteLength(text)}\n${text}\n`;
}

/** @returns {object} */
function freshContext() {
  const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY);
  for (const name of HOST_GLOBALS) context[name] = globalThis[name];
  context.global = context;
  for (const path of Object.keys(require.cache)) delete require.cache[path];
  return context;
}

/** @param {number} calls */
function serve(calls) {
  const filename = `${__dirname}/${process.argv[2]}`;
  const source = fs.readFileSync(filename, 'utf8');
  const script = new vm.Script(
    `[() => [], function (require, module, exports, __filename, __dirname) {\n${source}\n;return solution}]`,
    { filename, lineOffset: -1 },
  );
  for (let made = 0; made < calls; made++) {
    const [newArray, load] = calls === 1 ? script.runInThisContext() : script.runInContext(freshContext());
    const module = { exports: {} };
    const solution = load.call(module.exports, require, module, module.exports, filename, __dirname);
    takePayload();
    const values = Array.from({ length: Number(takePayload()) }, () => takeArgument(newArray));
    at++;
    const started = process.hrtime.bigint();
    const result = solution(...values);
    fs.writeFileSync(3, `t ${process.hrtime.bigint() - started}\n${spell(result, 0)}`);
  }
}

const calls = Number(takePayload());
if (calls === 0) fs.writeFileSync(3, fs.readFileSync(`${__dirname}/tw_signature`));
else serve(calls);
// A leftover reader of stdin or a timer must not keep the process alive.
process.exit(0);
