// Turns the TypeScript in a file, and in those that tw_neighbours lists, into JavaScript with every line
// where it was. The arguments are the file, and then --esbuild=PATH and --tsc=PATH. A tool that was
// not found has braces for its path.
'use strict';
const childProcess = require('child_process');
const fs = require('fs');
const path = require('path');

const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const [main, ...options] = process.argv.slice(2);
/** The file that is being turned, and its text. */
let file, source;

/** @param {string} message */
function fail(message) {
  fs.writeSync(2, `${message.replace(/tw_typed\.ts/g, file)}\n`);
  process.exit(1);
}

/**
 * @param {string} segment
 * @returns {number[]}
 */
function numbersIn(segment) {
  const numbers = [];
  let [value, shift] = [0, 0];
  for (const letter of segment) {
    const digit = BASE64.indexOf(letter);
    value += (digit & 31) << shift;
    shift += 5;
    if (digit & 32) continue;
    numbers.push(value & 1 ? -(value >> 1) : value >> 1);
    [value, shift] = [0, 0];
  }
  return numbers;
}

/**
 * Moves each line of a compiler's output to the line that its source map says it came from. Compilers
 * write every semicolon, so lines can be joined.
 * @param {string} output It ends with the source map.
 * @returns {string}
 */
function realigned(output) {
  const [script, encoded] = output.split(/^\/\/# sourceMappingURL=.*?base64,/m);
  const groups = JSON.parse(Buffer.from(encoded, 'base64').toString()).mappings.split(';');
  let [text, reached, origin, isInTemplate] = ['', 0, 0, false];
  script.split(/\r?\n/).forEach((line, index) => {
    const segments = (groups[index] || '').split(',').map(numbersIn);
    const origins = segments.filter((it) => it.length > 2).map((it) => (origin += it[2]));
    const breaks = isInTemplate ? 1 : Math.max(0, (origins.length ? origins[0] : 0) - reached);
    reached += breaks;
    if (isInTemplate || !/^\s*\/\//.test(line)) text += ('\n'.repeat(breaks) || ' ') + line;
    const unquoted = isInTemplate ? line : line.replace(/(["'])(\\.|(?!\1).)*\1/g, '');
    if (unquoted.replace(/\\./g, '').split('`').length % 2 === 0) isInTemplate = !isInTemplate;
  });
  return text;
}

/**
 * @param {string} name
 * @param {string} home Its package. On Windows, what npm puts on PATH is only a batch file.
 * @param {string[]} words
 * @returns {childProcess.SpawnSyncReturns<string> | undefined}
 */
function run(name, home, words) {
  const found = options.find((it) => it.startsWith(`--${name}=`) && !it.endsWith('}'));
  if (!found) return undefined;
  const tool = found.slice(name.length + 3);
  const script = path.join(path.dirname(tool), 'node_modules', home, 'bin', name);
  const [program, ...rest] = /\.cmd$/i.test(tool) ? [process.execPath, script] : [tool];
  fs.writeFileSync('tw_typed.ts', source);
  const limits = { encoding: 'utf8', maxBuffer: 1 << 28 };
  return childProcess.spawnSync(program, [...rest, 'tw_typed.ts', ...words], limits);
}

/** @returns {string | undefined} */
function byEsbuild() {
  const done = run('esbuild', 'esbuild', ['--sourcemap=inline', '--target=es2020', '--log-level=error']);
  if (done && done.status !== 0) fail(done.stderr || String(done.error));
  return done && realigned(done.stdout);
}

/** @returns {string | undefined} */
function byTsc() {
  const output = ['--outDir', 'tw_out', '--target', 'es2020', '--module', 'esnext', '--inlineSourceMap'];
  const done = run('tsc', 'typescript', [...output, '--removeComments', '--noLib', '--noResolve']);
  if (!done) return undefined;
  // Its errors from 1000 to 1999 are of syntax, and the rest of types.
  const errors = (done.stdout || '').split('\n').filter((line) => /error TS1\d{3}:/.test(line));
  if (errors.length || !fs.existsSync('tw_out/tw_typed.js')) fail(errors.join('\n') || done.stdout + done.stderr);
  return realigned(fs.readFileSync('tw_out/tw_typed.js', 'utf8'));
}

/** @returns {string} */
function stripped() {
  const strip = require('module').stripTypeScriptTypes;
  try {
    if (strip) return strip(source, { mode: 'strip' });
  } catch (error) {
    if (error.code !== 'ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX') {
      fail(`${file}${error.stack.split('\n    at ')[0].replace(/^(?!:)/, ': ')}`);
    }
  }
  // Enums and parameter properties are more than types. Only some versions of Node translate them.
  const translated = byEsbuild() || byTsc();
  try {
    return translated || realigned(strip(source, { mode: 'transform', sourceMap: true }));
  } catch (error) {
    if (error.code !== 'ERR_INVALID_ARG_VALUE') return fail(`${file}: ${error.message}`);
    return fail(`${file} has more than types, such as an enum, which this Node cannot translate; run \`npm install -g esbuild\``);
  }
}

process.removeAllListeners('warning');
for (file of [main, ...fs.readFileSync('tw_neighbours', 'utf8').split('\n').filter(Boolean)]) {
  source = fs.readFileSync(file, 'utf8');
  fs.writeFileSync(file, stripped().replace(/\bexport \{\};\s*$/, ''));
}
