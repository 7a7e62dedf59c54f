// The util and assert packages read these as they load, so this module is imported before them.
import { Buffer } from "buffer";
import process from "process/browser.js";

Object.assign(globalThis, { global: globalThis, process, Buffer });
