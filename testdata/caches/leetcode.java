class LRUCache {
    class Node {
        int key, value;
        Node prev, next;
    }

    private final Map<Integer, Node> nodes = new HashMap<>();
    private final Node head = new Node(), tail = new Node();
    private final int capacity;

    public LRUCache(int capacity) {
        this.capacity = capacity;
        head.next = tail;
        tail.prev = head;
    }

    public int get(int key) {
        Node node = nodes.get(key);
        if (node == null) return -1;
        remove(node);
        insert(node);
        return node.value;
    }

    public void put(int key, int value) {
        if (nodes.containsKey(key)) remove(nodes.get(key));
        if (nodes.size() == capacity) remove(tail.prev);
        Node node = new Node();
        node.key = key;
        node.value = value;
        insert(node);
    }

    void remove(Node node) {
        nodes.remove(node.key);
        node.prev.next = node.next;
        node.next.prev = node.prev;
    }

    void insert(Node node) {
        nodes.put(node.key, node);
        node.prev = head;
        node.next = head.next;
        head.next.prev = node;
        head.next = node;
    }
}

public class Main {
    public static void main(String[] args) {
        throw new IllegalStateException("the demonstration has run");
    }
}
