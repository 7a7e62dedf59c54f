// A linked list, newest key first, with fixed buffers and int times. No deadline is -1.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct node {
    char key[32], value[32];
    int deadline;
    struct node *next;
};

static struct node *head;
static int now;

static int dead(struct node *n) {
    return n->deadline != -1 && now >= n->deadline;
}

static struct node **find(const char *key) {
    struct node **at = &head;
    while (*at && strcmp((*at)->key, key) != 0)
        at = &(*at)->next;
    return at;
}

static struct node *lookup(const char *key) {
    struct node **at = find(key);
    if (*at && dead(*at)) {
        *at = (*at)->next;
        return NULL;
    }
    return *at;
}

static int sweep(void) {
    int removed = 0;
    for (struct node **at = &head; *at;) {
        if (dead(*at)) {
            *at = (*at)->next;
            removed++;
        } else {
            at = &(*at)->next;
        }
    }
    return removed;
}

static void put(const char *key, const char *value, int deadline) {
    struct node *n = *find(key);
    if (!n) {
        n = malloc(sizeof *n);
        strcpy(n->key, key);
        n->next = head;
        head = n;
    }
    strcpy(n->value, value);
    n->deadline = deadline;
}

int main(void) {
    char line[128], name[32], key[32], value[32];
    while (fgets(line, sizeof line, stdin)) {
        int ttl;
        int words = sscanf(line, "%31s %31s %31s %d", name, key, value, &ttl);
        if (!strcmp(name, "NOW")) {
            now = atoi(key);
            puts("OK");
        } else if (!strcmp(name, "PUT")) {
            put(key, value, words == 4 ? now + ttl : -1);
            puts("OK");
        } else if (!strcmp(name, "GET")) {
            struct node *n = lookup(key);
            puts(n ? n->value : "<nil>");
        } else if (!strcmp(name, "TTL")) {
            struct node *n = lookup(key);
            if (!n)
                puts("<nil>");
            else
                printf("%d\n", n->deadline == -1 ? -1 : n->deadline - now);
        } else if (!strcmp(name, "LIST")) {
            sweep();
            if (!head)
                puts("");
            for (struct node *n = head; n; n = n->next)
                printf("%s=%s\n", n->key, n->value);
        } else if (!strcmp(name, "EXPIRE-COUNT")) {
            printf("%d\n", sweep());
        }
    }
}
