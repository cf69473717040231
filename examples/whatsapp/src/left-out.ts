// The build puts this in place of Baileys' optional packages, so that the bundle imports nothing outside itself.
throw new Error('This package is not in the bundle.');
