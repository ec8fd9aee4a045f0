// Watch: a shortest solution, and how it was found.

/** @import { View } from '../types.js' */
import { find, stamp } from '../dom.js';
import { Player } from '../parts/player.js';

/** @type {View} */
export function watch(root, store, signal) {
  stamp(root, 'watch');
  const player = new Player(find(root, '.replay'), store, signal);
  const explanation = find(root, '.explanation');
  store.follow(({ puzzle }) => [puzzle], (_, own) => {
    explanation.hidden = true;
    void player.show(store.puzzle, own, (solution) => {
      find(explanation, '.reasons').textContent = solution.explanation;
      explanation.hidden = false;
    });
  }, signal);
}
