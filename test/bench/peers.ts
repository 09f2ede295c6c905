/** The libraries that the benchmark compares with, where they are installed. */
const VERSIONS = { playcanvas: '2.24', '@three.ez/instanced-mesh': '0.3' };

export async function importPeer(name: keyof typeof VERSIONS): Promise<any> {
  try {
    return await import(name);
  } catch (error) {
    if ((error as { code?: string }).code !== 'ERR_MODULE_NOT_FOUND') throw error;
    const all = Object.entries(VERSIONS).map((each) => each.join('@'));
    console.log(`Skipped ${name}. To include the peers: npm install --no-save ${all.join(' ')}`);
    return null;
  }
}
