// For `node --require`. npm and vsce compress hard, and have no option for a package that is checked and thrown away.
const zlib = require("node:zlib");

for (const name of ["Gzip", "DeflateRaw"]) {
  const Original = zlib[name];
  zlib[name] = class extends Original {
    constructor(options) {
      super({ ...options, level: zlib.constants.Z_NO_COMPRESSION });
    }
  };
}
