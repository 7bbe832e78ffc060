// Prints what the Khronos validator, installed in the current folder, finds in the given files.
const fs = require("fs");
const path = require("path");
const validator = require(path.resolve("node_modules", "gltf-validator"));

const ERROR = 0;
const WARNING = 1;

(async () => {
  for (const file of process.argv.slice(2)) {
    const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), { maxIssues: 0 });
    console.log(`${path.basename(file)}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    for (const issue of issues.messages) {
      if (issue.severity === ERROR || issue.severity === WARNING) console.log(`  ${issue.pointer}: ${issue.message}`);
    }
    if (issues.numErrors) process.exitCode = 1;
  }
})();
