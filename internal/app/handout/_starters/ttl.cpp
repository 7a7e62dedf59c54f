// A key-value store. Your job: make its keys expire.
#include <cstdio>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

std::map<std::string, std::string> values;
long long now = 0; // seconds

void reply(const std::string &line) {
    std::cout << line << "\n";
}

void handle(const std::string &command, const std::vector<std::string> &args) {
    if (command == "NOW") { // NOW seconds
        now = std::stoll(args[0]);
        reply("OK");
    } else if (command == "PUT") { // PUT key value [ttl]
        // TODO: store now + ttl, for GET and TTL to read. No ttl, no deadline.
        values[args[0]] = args[1];
        reply("OK");
    } else if (command == "GET") { // GET key
        // TODO: a dead key is removed, and reads as missing.
        reply(values.count(args[0]) ? values[args[0]] : "<nil>");
    } else if (command == "TTL") { // TTL key
        // TODO: the seconds left, or <nil> if the key is dead.
        reply(values.count(args[0]) ? "-1" : "<nil>");
    } else if (command == "LIST") {
        // TODO: remove the dead keys first.
        for (const auto &entry : values) reply(entry.first + "=" + entry.second);
    } else if (command == "EXPIRE-COUNT") {
        // TODO: remove the dead keys, and print how many that was.
        reply("0");
    } else {
        reply("ERR unknown command '" + command + "'");
    }
}

int main() {
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY); // so that Windows leaves the line ends alone
#endif
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        std::string command;
        if (!(words >> command)) continue;
        std::vector<std::string> args;
        for (std::string word; words >> word;) args.push_back(word);
        handle(command, args);
    }
}
