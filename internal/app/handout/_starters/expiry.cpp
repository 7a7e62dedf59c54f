// A small Redis. Your job: make its keys expire.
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
long long now = 0; // milliseconds

void reply(const std::string &line) {
    std::cout << line << "\r\n";
}

void bulk(const std::string &text) {
    reply("$" + std::to_string(text.size()));
    reply(text);
}

void handle(const std::string &command, const std::vector<std::string> &args) {
    if (command == "WAIT") { // WAIT milliseconds
        now += std::stoll(args[0]);
        reply("+OK");
    } else if (command == "SET" && args.size() != 2 && args.size() != 4) {
        reply("-ERR unknown option");
    } else if (command == "SET") { // SET key value [EX seconds | PX milliseconds]
        // TODO: with EX or PX, store a deadline for GET to read. Else clear it.
        values[args[0]] = args[1];
        reply("+OK");
    } else if (command == "GET") { // GET key
        // TODO: a dead key reads as missing.
        if (values.count(args[0])) bulk(values[args[0]]);
        else reply("$-1");
    } else {
        // Optional: EXPIRE, TTL, PTTL and PERSIST are checked once you add them.
        reply("-ERR unknown command '" + command + "'");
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
