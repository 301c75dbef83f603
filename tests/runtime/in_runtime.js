// node in_runtime.js pytest <site> <test wheels> <pytest's arguments...>
// node in_runtime.js calls <site>   with [target, keywords] pairs as JSON on standard input

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "../../site/build/files.js";
import { startShippedPython } from "../../site/build/python.js";

const [mode, site, wheels, ...pytestArguments] = process.argv.slice(2);

if (mode === "calls") {
  const { call } = await startShippedPython(site);
  const calls = JSON.parse(readFileSync(0, "utf8"));
  console.log(
    JSON.stringify(calls.map(([target, keywords]) => call(target, keywords).result.readouts)),
  );
} else {
  const { pyodide } = await startShippedPython(site, ["numpy", "library", "extras"]);
  // py/ is not mounted, so the library under test can only be the shipped one.
  pyodide.mountNodeFS("/project/tests", join(PROJECT, "tests"));
  pyodide.mountNodeFS("/project/site/lessons", join(PROJECT, "site", "lessons"));
  pyodide.mountNodeFS("/wheels", wheels);
  pyodide.FS.writeFile("/project/pyproject.toml", readFileSync(join(PROJECT, "pyproject.toml")));
  pyodide.FS.chdir("/project");
  pyodide.runPython("import sys; sys.path.append('/wheels')");
  const options = ["-q", "--capture=sys", "-p", "no:cacheprovider", "-p", "no:faulthandler"];
  const exitCode = pyodide.pyimport("pytest").main(pyodide.toPy([...options, ...pytestArguments]));
  process.exit(Number(exitCode));
}
