// Usage: node validate_glb.js VALIDATOR_FOLDER FILE.glb
const [validator, file] = process.argv.slice(2);

require(validator)
  .validateBytes(new Uint8Array(require("fs").readFileSync(file)))
  .then(({ issues }) => {
    console.log(`${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    for (const { severity, code, message } of issues.messages) {
      if (severity <= 1) console.log(`${code}: ${message}`);
    }
    process.exitCode = issues.numErrors > 0 ? 1 : 0;
  });
