// Numbers as the terminal spells them, and the logarithmic axes of the charts.
/* exported grouped, count, millis, bytes, kib, SIZE, TIME, MEMORY, logScale */

/** @param {number} number */
function grouped(number) {
  return number.toLocaleString("en-US");
}

/** @param {number} number @param {string} noun */
function count(number, noun) {
  return `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} ms */
function millis(ms) {
  if (ms >= 999.5) return `${Number((ms / 1000).toFixed(2))} s`;
  if (ms >= 0.0995) return `${Number(ms.toFixed(ms >= 9.95 ? 0 : 1))} ms`;
  return ms >= 0.000995 ? `${Math.round(ms * 1e3)} µs` : `${Math.round(ms * 1e6)} ns`;
}

/** @param {number} size */
function bytes(size) {
  const power = [3, 2, 1].find((exponent) => size >= 1024 ** exponent) ?? 0;
  const number = size / 1024 ** power;
  return `${Number(number.toFixed(number < 9.95 ? 1 : 0))} ${["B", "KiB", "MiB", "GiB"][power]}`;
}

/** @param {number} size */
function kib(size) {
  return bytes(size * 1024);
}

/** @typedef {{base: number, floor: number, spell: (value: number) => string}} Unit */
const SIZE = { base: 10, floor: 1, spell: grouped };
const TIME = { base: 10, floor: 1e-5, spell: millis };
const MEMORY = { base: 2, floor: 64, spell: kib };

/**
 * An axis that holds all of `values`. `at` gives a value's place, from 0 to 1.
 * @param {number[]} values @param {Unit} unit @param {number} mostTicks
 */
function logScale(values, unit, mostTicks) {
  const log = (value) => Math.log2(Math.max(value, unit.floor)) / Math.log2(unit.base);
  const least = values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b));
  const low = Math.floor(log(least) + 1e-9);
  const high = Math.max(log(most), low + 1);
  const step = Math.ceil((Math.floor(high + 1e-9) - low + 1) / mostTicks);
  const ticks = [];
  for (let power = low; power <= high + 1e-9; power += step) ticks.push(unit.base ** power);
  return { ticks, at: (value) => (log(value) - low) / (high - low) };
}
