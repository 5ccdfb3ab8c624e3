import { defineConfig } from 'vite';

export default defineConfig({
  base: '/console/',
  build: {
    outDir: '../../dist/console',
    emptyOutDir: true,
    license: { fileName: 'licenses.md' },
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 700,
    rolldownOptions: {
      // The client loads these, which are for Node, only when it needs them.
      external: ['./socket.js', './wire.js'],
      // Libraries say "use client" for React's server components, and there are none here.
      checks: { moduleLevelDirective: false },
    },
  },
});
