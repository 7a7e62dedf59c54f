class LRUCache {
    struct Node {
        int key, value;
        Node *prev, *next;
    };

    unordered_map<int, Node*> nodes;
    Node *head = new Node(), *tail = new Node();
    int capacity;

    void remove(Node* node) {
        node->prev->next = node->next;
        node->next->prev = node->prev;
    }

    void insert(Node* node) {
        node->prev = head;
        node->next = head->next;
        head->next->prev = node;
        head->next = node;
    }

public:
    LRUCache(int capacity) : capacity{capacity} {
        head->next = tail;
        tail->prev = head;
    }

    int get(int key) {
        if (!nodes.count(key)) return -1;
        remove(nodes[key]);
        insert(nodes[key]);
        return nodes[key]->value;
    }

    void put(int key, int value) {
        if (get(key) != -1) {
            nodes[key]->value = value;
            return;
        }
        if (nodes.size() == capacity) {
            Node* oldest = tail->prev;
            remove(oldest);
            nodes.erase(oldest->key);
            delete oldest;
        }
        insert(nodes[key] = new Node{key, value});
    }
};

int main() {
    cout << "the demonstration has run" << endl;
    return 1;
}
