// Lets a suite that Emscripten built see the variables of the Node.js process. It has ENV only if it calls getenv.
Module.preRun = () => typeof ENV === "object" && Object.assign(ENV, process.env);
