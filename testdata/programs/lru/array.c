// An array whose last slot fills each gap, so ties fall anywhere. It holds strings only,
// ignores EX but has EXPIRE, and gives no reply to what it lacks.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct slot {
    char key[32], value[32];
    int stamp, deadline;
};

static struct slot slots[4096];
static int count, limit, now;

static int dead(struct slot *s) {
    return s->deadline && now >= s->deadline;
}

static void drop(struct slot *s) {
    *s = slots[--count];
}

static struct slot *find(const char *key) {
    for (struct slot *s = slots; s < slots + count; s++) {
        if (strcmp(s->key, key))
            continue;
        if (!dead(s))
            return s;
        drop(s);
        break;
    }
    return NULL;
}

static struct slot *create(const char *key) {
    if (limit && count >= limit) {
        struct slot *oldest = slots;
        for (struct slot *s = slots; s < slots + count; s++)
            if (s->stamp <= oldest->stamp)
                oldest = s;
        drop(oldest);
    }
    struct slot *s = &slots[count++];
    strcpy(s->key, key);
    strcpy(s->value, "0");
    s->deadline = 0;
    return s;
}

static int live(void) {
    int n = 0;
    for (struct slot *s = slots; s < slots + count; s++)
        n += !dead(s);
    return n;
}

static void bulk(const char *text) {
    printf("$%zu\r\n%s\r\n", strlen(text), text);
}

static char *word(void) {
    return strtok(NULL, " \n");
}

static void incr(const char *key) {
    struct slot *s = find(key);
    if (!s)
        s = create(key);
    char *end;
    long n = strtol(s->value, &end, 10) + 1;
    if (*end) {
        printf("-ERR not an integer\r\n");
        return;
    }
    sprintf(s->value, "%ld", n);
    s->stamp = now;
    printf(":%ld\r\n", n);
}

int main(void) {
    char line[256];
    while (fgets(line, sizeof line, stdin)) {
        char *name = strtok(line, " \n"), *key = word();
        struct slot *s;
        if (!strcmp(name, "SET")) {
            if (!(s = find(key)))
                s = create(key);
            strcpy(s->value, word());
            s->stamp = now;
            s->deadline = 0;
            printf("+OK\r\n");
        } else if (!strcmp(name, "GET")) {
            if ((s = find(key))) {
                s->stamp = now;
                bulk(s->value);
            } else {
                printf("$-1\r\n");
            }
        } else if (!strcmp(name, "INCR")) {
            incr(key);
        } else if (!strcmp(name, "DEL")) {
            int removed = 0;
            for (; key; key = word()) {
                if ((s = find(key))) {
                    drop(s);
                    removed++;
                }
            }
            printf(":%d\r\n", removed);
        } else if (!strcmp(name, "EXPIRE")) {
            if ((s = find(key)))
                s->deadline = now + atoi(word()) * 1000;
            printf(":%d\r\n", s != NULL);
        } else if (!strcmp(name, "TTL")) {
            s = find(key);
            printf(":%d\r\n", !s ? -2 : !s->deadline ? -1 : (s->deadline - now) / 1000);
        } else if (!strcmp(name, "WAIT")) {
            now += atoi(key);
            printf("+OK\r\n");
        } else if (!strcmp(name, "MAXKEYS")) {
            limit = atoi(key);
            printf("+OK\r\n");
        } else if (!strcmp(name, "DBSIZE")) {
            printf(":%d\r\n", live());
        } else if (!strcmp(name, "INFO")) {
            char text[64];
            sprintf(text, "keys:%d,maxkeys:%d", count, limit);
            bulk(text);
        }
    }
}
