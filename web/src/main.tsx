import { render } from "preact";
import "./styles/tokens.css";
import "./styles/controls.css";
import "./styles/shell.css";
import { App } from "./shell/app";
import { startRouter } from "./shell/router";

startRouter();
render(<App />, document.body.appendChild(Object.assign(document.createElement("div"), { id: "app" })));
