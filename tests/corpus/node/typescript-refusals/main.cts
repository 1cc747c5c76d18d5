for (const name of ['enum', 'namespace', 'property', 'equals', 'brackets', 'broken']) {
  try {
    require(`./${name}.ts`);
  } catch (error: any) {
    console.log(error.name, error.code, name === 'broken' ? '' : error.message);
  }
}
