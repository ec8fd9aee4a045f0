// Search: two methods side by side, the questions that lead to one, and the size of each layer.

/** @import { View } from '../types.js' */
import { find, reveal, stamp } from '../dom.js';
import { showLayers } from '../search/chart.js';
import { chooser } from '../search/chooser.js';
import { Comparison } from '../search/comparison.js';

/** @type {View} */
export function search(root, store, signal) {
  stamp(root, 'search');
  const choose = (/** @type {number} */ side, /** @type {string} */ method) => store.set({ methods: store.state.methods.with(side, method) });
  const comparison = new Comparison(find(root, '.comparison'), store, { panes: 2, onChoice: choose }, signal);
  store.follow(({ puzzle, methods }) => [puzzle, ...methods], ({ methods }) => comparison.show(store.puzzle, methods), signal);
  store.follow(({ puzzle }) => [puzzle], (_, own) => showLayers(find(root, '.chart'), store.puzzle, own), signal);
  chooser(find(root, '.chooser'), store, (method) => store.inTurn(() => {
    const { transport, panes: [pane], intro } = comparison;
    reveal(pane.outcome, intro);
    transport.jump(0n);
    choose(0, method);
    if (!store.puzzle.has_graph && !pane.isBusy) void pane.run();
    transport.whenReady(() => transport.play());
  }, signal), signal);
}
