package engine

var serverCommands = []Command{
	{Name: "PING", Usage: "[text]", Summary: "Answer PONG, or the text.", maxArgs: 1, run: ping},
	{Name: "ECHO", Usage: "text", Summary: "Answer the text.", minArgs: 1, maxArgs: 1, run: echo},
	{Name: "COMMAND", Usage: "[DOCS]", Summary: "Answer OK. Clients send this when they connect.", maxArgs: many, run: commandDocs},
}

func ping(e *Engine, args []string) Reply {
	if len(args) == 1 {
		return echo(e, args)
	}
	return Reply{Kind: Status, Text: "PONG"}
}

func echo(_ *Engine, args []string) Reply { return bulk(args[0]) }

func commandDocs(*Engine, []string) Reply { return replyOK }
