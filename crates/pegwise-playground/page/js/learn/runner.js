// The worker that runs a learner's code. Each function is sent to it as text, so none may use
// anything else in this file but the others, as arguments.

/**
 * A value as a browser's console shows it.
 * @param {unknown} whole
 */
function shown(whole) {
  const [mostItems, deepest] = [100, 5];
  let room = 500;
  /** @type {(value: any, outer: unknown[]) => string} */
  const write = (value, outer) => {
    if (typeof value === 'string') return `'${value.slice(0, 500)}'`;
    if (typeof value === 'bigint') return `${value}n`;
    if (typeof value === 'function') return `ƒ ${value.name}()`;
    if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : String(value);
    if (value instanceof Error || value instanceof Date || value instanceof RegExp) return String(value);
    if (outer.includes(value)) return '[Circular]';
    const inner = (/** @type {unknown} */ item) => write(item, [...outer, value]);
    const list = (/** @type {Iterable<any>} */ items, each = inner) => {
      const texts = [];
      for (const item of items) {
        if (texts.length === mostItems || outer.length === deepest || --room < 0) return [...texts, '…'].join(', ');
        texts.push(each(item));
      }
      return texts.join(', ');
    };
    const kind = Object.getPrototypeOf(value)?.constructor?.name ?? 'Object';
    if (Array.isArray(value)) return `[${list(value)}]`;
    if (value instanceof Map) return `${kind}(${value.size}) {${list(value, (/** @type {any} */ [key, item]) => `${inner(key)} => ${inner(item)}`)}}`;
    if (value instanceof Set) return `${kind}(${value.size}) {${list(value)}}`;
    if (ArrayBuffer.isView(value) && 'length' in value) return `${kind}(${value.length}) [${list(/** @type {any} */ (value))}]`;
    return `${kind === 'Object' ? '' : `${kind} `}{${list(Object.keys(value), (key) => `${key}: ${inner(value[String(key)])}`)}}`;
  };
  return write(whole, []);
}

/**
 * Adds up what is put into arrays, maps and sets. A browser sets a worker no limit of memory, and
 * may end the whole tab when it runs out.
 * @param {number} mostBytes
 * @param {() => never} onExcess
 * @returns {() => void} Starts the count again.
 */
function meter(mostBytes, onExcess) {
  const [slot, large] = [8, 1024];
  let [bytes, counted] = [0, new WeakSet()];
  /** @type {(value: any, depth?: number) => number} */
  const size = (value, depth = 0) => {
    if (typeof value === 'string') return slot + value.length;
    if (typeof value !== 'object' || value === null) return slot;
    let own = Array.isArray(value) ? slot * value.length : ArrayBuffer.isView(value) ? value.byteLength : 0;
    if (value instanceof Map || value instanceof Set) own = 3 * slot * value.size;
    // A record or a pair may hold something large.
    if (depth === 0 && own <= 4 * slot) for (const key in value) own += size(value[key], 1);
    if (own < large) return 2 * slot + own;
    return counted.has(value) ? slot : (counted.add(value), own);
  };
  const spend = (/** @type {number} */ more) => (bytes += more) > mostBytes && onExcess();
  /** @type {(owner: any, name: string, cost: (self: any, first: any, second: any) => number) => void} */
  const charge = (owner, name, cost) => {
    const plain = owner[name];
    owner[name] = function () {
      spend(cost(this, arguments[0], arguments[1]));
      return plain.apply(this, arguments);
    };
  };
  for (const name of ['push', 'unshift']) charge(Array.prototype, name, (_, item) => size(item));
  charge(Map.prototype, 'set', (_, key, item) => 2 * slot + size(key) + size(item));
  charge(Set.prototype, 'add', (_, item) => 2 * slot + size(item));
  charge(Array, 'from', (_, items) => (items?.length > large ? slot * items.length : 0));
  for (const owner of [Array.prototype, Object.getPrototypeOf(Int8Array.prototype)]) charge(owner, 'fill', (list) => (list.length > large ? size(list) : 0));
  return () => void ([bytes, counted] = [0, new WeakSet()]);
}

/**
 * @param {typeof shown} write
 * @param {typeof meter} startMeter
 * @param {number} mostMebibytes
 */
function main(write, startMeter, mostMebibytes) {
  const [send, mostLines, longestLine] = [postMessage.bind(self), 100, 500];
  const text = (/** @type {unknown} */ value) => (typeof value === 'string' ? value : write(value));
  let lines = 0;
  const print = (/** @type {unknown[]} */ ...values) => {
    if (++lines === mostLines + 1) send({ printed: '…' });
    if (lines > mostLines) return;
    const first = values.splice(0, 1).map(text).join('');
    const line = [first.replace(/%[sdifoO]/g, (place) => (values.length > 0 ? text(values.shift()) : place)), ...values.map(text)].join(' ');
    send({ printed: line.length > longestLine ? `${line.slice(0, longestLine)}…` : line });
  };
  Object.assign(console, { log: print, info: print, debug: print, warn: print, error: print, dir: print, table: print });
  const restartMeter = startMeter(mostMebibytes * 2 ** 20, () => {
    const error = `it has stored over ${mostMebibytes} MiB; does a loop never end?`;
    send({ error });
    throw new RangeError(error);
  });
  const builtIn = new Set(Object.keys(self));
  addEventListener('message', ({ data: { code, inputs } }) => {
    for (const { start, goal } of inputs) {
      // As at a judge, each input meets the program afresh, so none depends on those before it.
      for (const name of Object.keys(self)) if (!builtIn.has(name)) Reflect.deleteProperty(self, name);
      restartMeter();
      // oxlint-disable-next-line no-eval
      const program = (0, eval)(`${code}\n;typeof solve === 'function' && solve`);
      if (!program) return send({ error: 'there is no function named solve' });
      const answer = program(start, goal);
      if (typeof answer === 'number') send({ answer });
      else send({ error: `solve must return a number, not ${(typeof answer === 'string' ? `the text "${answer}"` : write(answer)).slice(0, longestLine)}` });
    }
  });
  send({ isReady: true });
}

/** For each input. */
const MOST_MEBIBYTES = 512;

export const RUNNER = `(${main})(${shown}, ${meter}, ${MOST_MEBIBYTES});`;
