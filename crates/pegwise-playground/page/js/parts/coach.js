// What the library has said about the turns of a game.

/** @import { Game, Turn } from '../state/game.js' */
/** @import { Move, Position, Puzzle, Route, Standing } from '../types.js' */
import { ask } from '../library.js';
import { STRETCH } from '../moves.js';
import { isLimit, retrying } from '../tasks.js';
import { proofWords } from '../words.js';
import { withFallback, withProgress } from './progress.js';

/** @type {WeakMap<Turn, Standing>} */
export const STANDINGS = new WeakMap();
/**
 * A way on from a turn, which begins at the move with the index `next`. A shortest one comes a
 * stretch at a time: `rest` asks for the one that follows, whose pegs stand for `pegs`.
 * @typedef {Route & {next: number, length: number, rest?: {position: Position, skip: number}, pegs?: number[]}} Way
 */
/** @type {WeakMap<Turn, Way>} */
export const ROUTES = new WeakMap();
/** With more positions than this, a search from beside a tower is no longer instant. */
const MOST_SEARCHED_AT_ONCE = 2 ** 32;

export class Coach {
  /** Why the current turn has no standing, if the search for it has ended. */
  failure = '';
  /** Once an exact search has met a limit, it is not begun again after every move. */
  #isBeyondSearch = false;
  /** Resolves when the current turn has a standing, a route or a failure. */
  #known = Promise.resolve();

  /**
   * @param {Puzzle} puzzle
   * @param {HTMLElement} host For a search's progress.
   * @param {() => void} onNews
   */
  constructor(puzzle, host, onNews) {
    this.puzzle = puzzle;
    this.host = host;
    this.onNews = onNews;
  }

  /**
   * Measures the current turn, and then any that were played too fast to be measured.
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  measure(game, signal) {
    let tell = this.onNews;
    void retrying(async () => {
      this.failure = '';
      this.#known = new Promise((resolve) => {
        signal.addEventListener('abort', () => resolve());
        tell = () => {
          resolve();
          this.onNews();
        };
      });
      await this.#measureNow(game.turns[game.made], game.turns[game.made - 1], tell, signal);
      await this.#lookAhead(game.turns[game.made], signal);
      tell();
      await this.#measureEarlier(game, signal);
    }, (message) => {
      this.failure = message;
      tell();
    }, signal);
  }

  /**
   * A move that follows a route leaves the rest of it, and so needs no search.
   * @param {Turn} before
   * @param {Turn} turn
   */
  follow(before, turn) {
    const known = ROUTES.get(before);
    const route = known && turn.move && mirrored(this.puzzle, known, before.position, turn.move.to);
    const move = route?.moves[route.next];
    if (!route || !move || move.from !== turn.move?.from || move.to !== turn.move.to) return;
    const [distance, lower_bound] = [route.distance, route.lower_bound].map((count) => String(BigInt(count) - BigInt(move.cost)));
    ROUTES.set(turn, { ...route, distance, lower_bound, next: route.next + 1 });
    if (route.proof === 'bounded') return;
    const solvers = { kind: /** @type {'optimal' | 'presumed'} */ (route.proof), words: `the solver's move, ${proofWords(route.proof)}` };
    STANDINGS.set(turn, { distance, proof: turn.isSolved ? 'optimal' : route.proof, ...(turn.by === 'solver' && { review: solvers }) });
  }

  /**
   * Every best move where a search is quick to list them, and otherwise the route's.
   * @param {Turn} turn The current one.
   * @param {AbortSignal} signal
   * @returns {Promise<{moves: Move[], proof: string}>}
   */
  async hint(turn, signal) {
    await this.#awaitStanding(turn, signal);
    let best;
    if (STANDINGS.get(turn)?.method) {
      const search = async (/** @type {AbortSignal} */ own) => (best = await ask('hint', this.puzzle.fields, own, { position: turn.position }));
      await withFallback(this.host, this.puzzle, search, async () => ROUTES.has(turn), signal);
    }
    return best ?? this.step(turn, signal).then(({ move, proof }) => ({ moves: [move], proof }));
  }

  /**
   * The next move of the best solution that is known.
   * @param {Turn} turn The current one.
   * @param {AbortSignal} signal
   */
  async step(turn, signal) {
    await this.#awaitStanding(turn, signal);
    const { moves, next, distance, proof, length } = await this.#route(turn, signal);
    return { move: moves[next], isLast: BigInt(distance) === BigInt(moves[next].cost), proof, length };
  }

  /**
   * @param {Turn} turn
   * @param {AbortSignal} signal
   */
  async #awaitStanding(turn, signal) {
    await this.#known;
    signal.throwIfAborted();
    if (this.failure && !STANDINGS.has(turn) && !ROUTES.has(turn)) throw new Error(this.failure);
  }

  /**
   * A route with its next move at hand. A near-optimal one gives way once the exact search has succeeded.
   * @param {Turn} turn
   * @param {AbortSignal} signal
   */
  async #route(turn, signal) {
    const kept = ROUTES.get(turn);
    const known = kept?.proof === 'bounded' && STANDINGS.has(turn) ? undefined : kept;
    if (known?.moves[known.next]) return known;
    const { position, skip } = known?.rest ?? { position: turn.position, skip: 0 };
    const details = { position, skip: String(skip), limit: STRETCH };
    const found = await withProgress(this.host, this.puzzle, (own) => ask('solve', this.puzzle.fields, own, details), signal);
    const route = { ...found, ...known, moves: renamed(found.moves, known?.pegs), next: 0, length: Number(found.length), rest: { position, skip: skip + STRETCH } };
    ROUTES.set(turn, route);
    return route;
  }

  /**
   * Keeps the next moves of a large tower's solution at hand. They come from a formula, unlike the
   * distances of the positions that they lead to.
   * @param {Turn} turn
   * @param {AbortSignal} signal
   */
  async #lookAhead(turn, signal) {
    const isLarge = this.puzzle.names.length ** turn.position.length > MOST_SEARCHED_AT_ONCE;
    const hasFormula = STANDINGS.get(turn)?.method === 'frame-stewart' || ROUTES.get(turn)?.rest;
    if (isLarge && hasFormula && !turn.isSolved) await this.#route(turn, signal);
  }

  /**
   * @param {Turn} turn
   * @param {Turn | undefined} before
   * @param {() => void} tell
   * @param {AbortSignal} signal
   */
  async #measureNow(turn, before, tell, signal) {
    const approximate = async (/** @type {AbortSignal} */ own) => {
      if (!ROUTES.has(turn)) await this.#approximate(turn, before, own);
      tell();
      return STANDINGS.has(turn);
    };
    if (STANDINGS.has(turn)) tell();
    else if (turn.isSolved && (this.#isBeyondSearch || ROUTES.has(turn))) STANDINGS.set(turn, { distance: 0, proof: 'optimal' });
    else if (this.#isBeyondSearch || (turn.by === 'solver' && ROUTES.has(turn))) await approximate(signal);
    else {
      await withFallback(this.host, this.puzzle, (own) => this.#stand(turn, own), approximate, signal).catch((error) => {
        this.#isBeyondSearch = isLimit(error);
        throw error;
      });
    }
    await this.#review(turn, before, signal);
  }

  /**
   * @param {Turn} turn
   * @param {Turn | undefined} before
   * @param {AbortSignal} signal
   */
  async #approximate(turn, before, signal) {
    const route = await ask('approximate', this.puzzle.fields, signal, { position: turn.position });
    // A move brings the goal no nearer than its cost, so a route that keeps to that is as good as the last standing.
    const last = before && STANDINGS.get(before);
    const keepsPace = last?.proof && BigInt(last.distance ?? 0) === BigInt(route.distance) + BigInt(turn.move?.cost ?? 0);
    const proof = (route.proof === 'bounded' && keepsPace && last.proof) || route.proof;
    ROUTES.set(turn, { ...route, proof, next: 0, length: route.moves.length });
    if (proof !== 'bounded') STANDINGS.set(turn, { distance: route.distance, proof });
  }

  /**
   * Adds the review that a standing read off a route lacks.
   * @param {Turn} turn
   * @param {Turn | undefined} before
   * @param {AbortSignal} signal
   */
  async #review(turn, before, signal) {
    const [now, last] = [STANDINGS.get(turn), before && STANDINGS.get(before)];
    if (!now || now.review !== undefined || !last?.proof) return;
    const step = { before: String(last.distance), cost: turn.move?.cost, after: String(now.distance), is_proved: last.proof === 'optimal' && now.proof === 'optimal' };
    now.review = await ask('review', this.puzzle.fields, signal, step);
  }

  /**
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  async #measureEarlier({ turns, made }, signal) {
    if (!STANDINGS.has(turns[made])) return;
    for (let number = made - 1; number >= 0; number--) {
      const turn = turns[number];
      const isShown = number === 0 ? turns[made].isSolved : number >= made - STRETCH;
      const standing = STANDINGS.get(turn);
      if (!isShown || standing?.review !== undefined) continue;
      if (standing) await this.#review(turn, turns[number - 1], signal);
      else if (this.#isBeyondSearch || ROUTES.has(turn)) continue;
      else await withProgress(this.host, this.puzzle, (own) => this.#stand(turn, own), signal);
      this.onNews();
    }
  }

  /**
   * @param {Turn} turn
   * @param {AbortSignal} signal
   */
  async #stand(turn, signal) {
    const { position, move } = turn;
    STANDINGS.set(turn, await ask('standing', this.puzzle.fields, signal, { position, last_from: move?.from, last_to: move?.to }));
  }
}

/**
 * Where all moves are alike, two empty pegs that the goal leaves empty can trade places. So a route
 * whose next move is to one serves as well for a move to the other.
 * @param {Puzzle} puzzle
 * @param {Way} route
 * @param {Position} position
 * @param {number} to
 * @returns {Way}
 */
function mirrored({ fields, has_costs, goal, names }, route, position, to) {
  const planned = route.moves[route.next]?.to ?? to;
  const isSpare = (/** @type {number} */ peg) => goal && !goal.includes(peg) && !position.includes(peg);
  if (planned === to || fields.rules || has_costs || !isSpare(planned) || !isSpare(to)) return route;
  const traded = [...names.keys()].with(planned, to).with(to, planned);
  return { ...route, moves: renamed(route.moves, traded), pegs: route.pegs?.map((peg) => traded[peg]) ?? traded };
}

/**
 * @param {Move[]} moves
 * @param {number[] | undefined} pegs What each peg becomes.
 */
function renamed(moves, pegs) {
  return pegs ? moves.map((move) => ({ ...move, from: pegs[move.from], to: pegs[move.to] })) : moves;
}
