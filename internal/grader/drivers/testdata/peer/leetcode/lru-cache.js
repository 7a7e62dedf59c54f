/**
 * Idea: log every use in a queue and skip the outdated records when evicting.
 * @param {number} capacity
 */
var LRUCache = function (capacity) {
    this.capacity = capacity;
    this.values = new Map();
    this.lastUse = new Map();
    this.queue = [];
    this.front = 0;
    this.clock = 0;
};

LRUCache.prototype.record = function (key) {
    this.clock++;
    this.lastUse.set(key, this.clock);
    this.queue.push([key, this.clock]);
    if (this.queue.length > 4 * this.capacity) {
        this.queue = this.queue.filter(([k, t]) => this.lastUse.get(k) === t);
        this.front = 0;
    }
};

/**
 * @param {number} key
 * @return {number}
 */
LRUCache.prototype.get = function (key) {
    if (!this.values.has(key)) return -1;
    this.record(key);
    return this.values.get(key);
};

/**
 * @param {number} key
 * @param {number} value
 * @return {void}
 */
LRUCache.prototype.put = function (key, value) {
    this.values.set(key, value);
    this.record(key);
    while (this.values.size > this.capacity) {
        const [k, t] = this.queue[this.front++];
        if (this.lastUse.get(k) === t) {
            this.values.delete(k);
            this.lastUse.delete(k);
        }
    }
};
