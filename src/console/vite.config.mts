import { defineConfig } from 'vite';

export default defineConfig({
  base: '/console/',
  resolve: { alias: { './wire': './browser' } },
  build: {
    outDir: '../../dist/console',
    emptyOutDir: true,
    license: { fileName: 'licenses.md' },
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 700,
    rolldownOptions: {
      // The client loads its WebSocket, which is for Node, only when asked for one.
      external: ['./socket.js'],
      // Libraries say "use client" for React's server components, and there are none here.
      checks: { moduleLevelDirective: false },
    },
  },
});
