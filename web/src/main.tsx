import { render } from "preact";
import "./styles/tokens.css";
import "./styles/controls.css";
import "./styles/shell.css";
import { offerOffline } from "./offline/register";
import { startDrafts } from "./play/drafts";
import { App } from "./shell/app";
import { startNotices } from "./shell/notices";
import { startRouter } from "./shell/router";

startNotices();
startDrafts();
startRouter();
offerOffline();
render(<App />, document.body.appendChild(Object.assign(document.createElement("div"), { id: "app" })));
