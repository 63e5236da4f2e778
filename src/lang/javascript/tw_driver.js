// Calls JavaScript functions. The arguments are the user's file, the class that holds them (or an
// empty one) and their names. With several sessions, each gets a new context.
'use strict';
const fs = require('fs');
const path = require('path');
const vm = require('vm');

// A solution may assign to any global, as `process = []` does.
const { process, Array, ArrayBuffer, BigInt, Buffer, Map, Number, Object, String } = globalThis;

const MAX_DEPTH = 32;
/** What Node adds to the language, and solutions use. */
const HOST_GLOBALS = ['console', 'process', 'Buffer', 'structuredClone', 'performance', 'setTimeout'];
const NODE_CLASSES = ['ListNode', 'TreeNode', 'Node', '_Node'];
const LINKS = ['left', 'right', 'next', 'random', 'neighbors', 'children'];
const USUAL_LINKS = { ListNode: ['next'], TreeNode: ['left', 'right'] };
const LISTS_OF_LINKS = ['neighbors', 'children'];

const [file, owner, ...entries] = process.argv.slice(2);
const request = fs.readFileSync(process.env.TW_REQUEST);
const replies = fs.openSync(process.env.TW_REPLY, 'a');
let at = 0;
/** The solution's classes of nodes by name, and this session's nodes by the judge's numbers. */
let classes = {};
const given = new Map();

/**
 * @param {string} heading
 * @param {number[][]} rows
 * @param {() => unknown[]} newArray
 * @returns {object}
 */
function build(heading, rows, newArray) {
  const [name, ...fields] = heading.split(' ');
  // In TypeScript a node's type may be an interface, which leaves no class.
  const Class = classes[`_${name}`] || classes[name] || class {};
  const nodes = [null, ...rows.map(([number, value]) => given.get(number) || new Class(value))];
  rows.forEach(([number, value, ...links], index) => {
    const [node, targets] = [nodes[index + 1], newArray()];
    for (const link of links) targets.push(nodes[link]);
    node.val = value;
    fields.forEach((field, column) => (node[field] = LISTS_OF_LINKS.includes(field) ? targets : targets[column]));
    given.set(number, node);
  });
  return nodes[1];
}

/**
 * @param {object} root
 * @returns {string}
 */
function spellNodes(root) {
  const fields = USUAL_LINKS[root.constructor && root.constructor.name] || LINKS.filter((field) => field in root);
  const numbers = new Map(Array.from(given, ([number, node]) => [node, number]));
  const [positions, rows] = [new Map([[root, 1]]), []];
  for (const node of positions.keys()) {
    const links = fields.flatMap((field) => (LISTS_OF_LINKS.includes(field) ? node[field] || [] : [node[field]]));
    for (const link of links) if (link && !positions.has(link)) positions.set(link, positions.size + 1);
    rows.push([numbers.get(node) || 0, node.val, ...links.map((link) => positions.get(link) || 0)]);
  }
  return `g ${fields.join(' ')}\n${spell(rows, MAX_DEPTH - 2)}`;
}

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
  if (tag === 'n') return null;
  if (tag === 'i') return integer(payload);
  if (tag === 'f') return Number(payload);
  if (tag === 'b') return payload === '1';
  if (tag === 'g') return build(payload, take(() => [], Number), newArray);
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
  if (value === null) return 'n 0\n';
  if (typeof value === 'boolean') return `b ${Number(value)}\n`;
  if (typeof value === 'bigint' || Number.isSafeInteger(value)) return `i ${value}\n`;
  if (typeof value === 'number') return `f ${value}\n`;
  if ((Array.isArray(value) || ArrayBuffer.isView(value)) && depth < MAX_DEPTH) {
    let text = `l ${value.length}\n`;
    for (let index = 0; index < value.length; index++) text += spell(value[index], depth + 1);
    return text;
  }
  if (typeof value === 'object' && 'val' in value && depth < MAX_DEPTH) return spellNodes(value);
  // Half of a surrogate pair has no UTF-8.
  const isText = typeof value === 'string' && Buffer.from(value).toString() === value;
  const text = isText ? value : require('util').inspect(value).slice(0, 200);
  return `${isText ? 's' : 'x'} ${Buffer.byteLength(text)}\n${text}\n`;
}

/** @returns {object} */
function freshContext() {
  const context = vm.createContext(vm.constants && vm.constants.DONT_CONTEXTIFY);
  for (const name of HOST_GLOBALS) context[name] = globalThis[name];
  context.global = context;
  for (const loaded of Object.keys(require.cache)) delete require.cache[loaded];
  return context;
}

/**
 * @param {Function} loaded The function, or the class.
 * @param {() => unknown[]} newArray
 * @returns {string}
 */
function answer(loaded, newArray) {
  let receiver = owner && entries[0] !== 'new' ? new loaded() : undefined;
  let reply = '';
  takePayload();
  for (let calls = Number(takePayload()); calls > 0; calls--) {
    const name = entries[Number(takePayload())];
    const sendsBack = takePayload() === '1';
    const values = Array.from({ length: Number(takePayload()) }, () => takeArgument(newArray));
    let result = null;
    const started = process.hrtime.bigint();
    if (name === 'new') receiver = new loaded(...values);
    else result = owner ? receiver[name](...values) : loaded(...values);
    const time = process.hrtime.bigint() - started;
    // A method that has no result leaves null in the list of results.
    if (result === undefined && entries[0] === 'new') result = null;
    reply += `t ${time}\n${spell(result, 0)}${sendsBack ? spell(values, 0) : ''}`;
  }
  at++;
  return reply;
}

/** @param {number} sessions */
function serve(sessions) {
  const filename = `${__dirname}/${file}`;
  const source = fs.readFileSync(filename, 'utf8');
  const found = NODE_CLASSES.map((name) => `${name}: typeof ${name} === 'function' && ${name}`);
  const script = new vm.Script(
    `[() => [], function (require, module, exports, __filename, __dirname) {\n${source}\n;return [${owner || entries[0]}, {${found}}]}]`,
    { filename, lineOffset: -1 },
  );
  for (let served = 0; served < sessions; served++) {
    const [newArray, load] = sessions === 1 ? script.runInThisContext() : script.runInContext(freshContext());
    const module = { exports: {} };
    const [loaded, nodes] = load.call(module.exports, require, module, module.exports, filename, __dirname);
    classes = nodes;
    given.clear();
    fs.writeFileSync(replies, answer(loaded, newArray));
  }
}

// Where `npm install -g` puts packages, on Windows and elsewhere.
module.paths.push(...['../node_modules', '../../lib/node_modules'].map((it) => path.join(process.execPath, it)));
if (process.platform !== 'win32') module.paths.push('/usr/local/lib/node_modules', '/opt/homebrew/lib/node_modules');

const sessions = Number(takePayload());
if (sessions === 0) fs.writeFileSync(replies, fs.readFileSync(`${__dirname}/tw_signature`));
else serve(sessions);
// A leftover reader of stdin or a timer must not keep the process alive.
process.exit(0);
