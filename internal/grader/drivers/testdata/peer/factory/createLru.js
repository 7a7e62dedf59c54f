'use strict';

/**
 * @param {object} [options]
 * @param {number} [options.max] most entries to keep
 * @param {number} [options.maxAge] lifetime of an entry, in ms
 */
module.exports = function createLru({ max = 500, maxAge = Infinity } = {}) {
  const store = new Map();

  const isStale = (entry) => performance.now() - entry.born > maxAge;

  function lookup(key) {
    const entry = store.get(key);
    if (entry && isStale(entry)) {
      store.delete(key);
      return undefined;
    }
    return entry;
  }

  return {
    get(key) {
      const entry = lookup(key);
      if (!entry) return undefined;
      store.delete(key);
      store.set(key, entry);
      return entry.value;
    },

    peek(key) {
      const entry = lookup(key);
      return entry ? entry.value : undefined;
    },

    has: (key) => lookup(key) !== undefined,

    set(key, value) {
      store.delete(key);
      store.set(key, { value, born: performance.now() });
      if (store.size > max) {
        const [oldest] = store.keys();
        store.delete(oldest);
      }
    },

    remove: (key) => store.delete(key),

    clear: () => store.clear(),

    get size() {
      return store.size;
    },
  };
};
