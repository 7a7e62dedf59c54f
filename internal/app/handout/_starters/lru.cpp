// A small Redis. Your job: when it is full, evict the key
// that has gone unused for longest.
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
long long now = 0;     // milliseconds
std::size_t limit = 0; // 0 means no limit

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
    } else if (command == "MAXKEYS") { // MAXKEYS count
        limit = std::stoul(args[0]);
        reply("+OK");
    } else if (command == "SET" && args.size() > 2) {
        reply("-ERR unknown option");
    } else if (command == "SET") { // SET key value
        // TODO: make room for a new key, and note the access.
        values[args[0]] = args[1];
        reply("+OK");
    } else if (command == "GET") { // GET key
        // TODO: note the access.
        if (values.count(args[0])) bulk(values[args[0]]);
        else reply("$-1");
    } else if (command == "DBSIZE") {
        reply(":" + std::to_string(values.size()));
    } else if (command == "INFO") { // INFO memory
        bulk("keys:" + std::to_string(values.size()) + ",maxkeys:" + std::to_string(limit));
    } else {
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
