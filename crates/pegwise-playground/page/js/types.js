// What the library says. Pegs are indices from 0, disks count from 1, and a count that may pass
// 2^53 is a number or a decimal string.

/**
 * @typedef {number[]} Position The peg of each disk, smallest first.
 * @typedef {{disk: number, from: number, to: number, cost: number}} Move
 * @typedef {number | string} Count
 * @typedef {Record<string, string>} Fields A puzzle as text, by the names of its JSON fields.
 *
 * @typedef {object} Puzzle
 * @property {Fields} fields
 * @property {string} key The same in every notation.
 * @property {string} description
 * @property {string[]} names What each peg is called.
 * @property {Position} start
 * @property {Position | null} goal Null if any tower will do.
 * @property {boolean} has_costs
 * @property {number[][] | null} costs By the peg left, and then the peg reached.
 * @property {boolean} is_solved
 * @property {boolean} has_graph Whether its positions are few enough to draw.
 * @property {number} time_limit The seconds that a search may take.
 *
 * @typedef {{distance: Count, lower_bound: Count, proof: string, method: string}} Answer
 * @typedef {Answer & {moves: Move[]}} Route A whole solution, which may be only near-optimal.
 * @typedef {{kind: 'optimal' | 'presumed' | 'detour', words: string}} Review
 * @typedef {{distance: Count | null, proof: string | null, method?: string, review?: Review | null}} Standing
 *   One that was read off a route has no `method`, and at first no `review`.
 * @typedef {{smallest: number, largest: number, from: number | null, to: number | null, after: Count, length: Count}} Call
 *   A peg is null where the call's disks are not all on one.
 *
 * @typedef {object} Stretch Some consecutive moves.
 * @property {Position} position Where the disks are before the first.
 * @property {Move[]} moves
 * @property {Call[]} [calls] The calls of the recursion that make them, outer before inner.
 *
 * @typedef {Answer & Stretch & {length: Count, end: Position, split: Call[], explanation: string}} Solution
 *
 * @typedef {object} Graph A node is a position read as a number.
 * @property {Position[]} positions
 * @property {[number, number][]} edges The pairs that a move joins, in either direction.
 * @property {[to: number, cost: number][][]} successors Each node's moves.
 * @property {number} start
 * @property {number[]} goals
 *
 * @typedef {object} Step
 * @property {number} node
 * @property {number | null} parent
 * @property {Count} cost
 * @property {Count | null} estimate What A* expects the rest to cost. Null at a dead end.
 * @property {boolean} is_expansion
 * @property {boolean} is_backward
 *
 * @typedef {object} Search
 * @property {Answer | null} answer Null if it found no way to the goal, or keeps no path.
 * @property {boolean} is_reachable
 * @property {string} explanation
 * @property {number | null} expanded
 * @property {Step[]} steps Empty unless the graph is small enough to draw.
 * @property {number[]} path
 * @property {number[]} cycle Where a search with no visited set goes round for ever.
 *
 * @typedef {{start: number, end: number}} Bytes Offsets into a text as UTF-8.
 *
 * @typedef {object} Verdict
 * @property {boolean} solved
 * @property {boolean} doubtful Whether the verdict may come from misreading the text.
 * @property {number} length
 * @property {number} legal_prefix
 * @property {{move: number, reason: string} | null} error
 * @property {Count | null} distance
 * @property {string | null} proof
 * @property {Count | null} excess
 * @property {Count | null} remaining
 * @property {number | null} first_detour
 * @property {Bytes & {first_line: number, last_line: number} | null} span The part that was read as the answer.
 * @property {string[]} warnings
 * @property {Move[]} moves The legal prefix.
 * @property {string} headline
 * @property {{line: number | null, bytes: Bytes | null, written: string, why: string, pegs: [number, number] | null} | null} illegal
 * @property {Bytes | null} detour_bytes The words of the first detour.
 * @property {Move[]} better The optimal moves in place of the first detour.
 *
 * @typedef {object} Replies
 * @property {Puzzle} pose
 * @property {{puzzles: Puzzle[]}} puzzles
 * @property {{move: Move, is_solved: boolean}} move
 * @property {Review} review
 * @property {Standing} standing
 * @property {Answer & {moves: Move[]}} hint
 * @property {Solution} solve
 * @property {Route} approximate
 * @property {{distances: number[]}} distances
 * @property {Graph} graph
 * @property {Search} search
 * @property {{positions: number, eccentricity: number, layers: number[]}} census
 * @property {Verdict} check
 *
 * @typedef {(root: HTMLElement, store: import('./state/store.js').Store, signal: AbortSignal) => void} View
 */
