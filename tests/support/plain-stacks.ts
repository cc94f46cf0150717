// Playwright takes a stack at each call to the browser, and the test runner would look up every frame of it
// in source maps. Those stacks are left as V8 gives them. An error's own stack is mapped as before.
const mapped = Error.prepareStackTrace;

if (mapped)
  Error.prepareStackTrace = (error, frames) =>
    frames[1]?.getFunctionName() === 'captureLibraryStackTrace'
      ? [error, ...frames].join('\n    at ')
      : mapped(error, frames);
