FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json nest-cli.json tsconfig.json ./
COPY src src
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN chmod +x dist/main.js && ln -s /app/dist/main.js /usr/local/bin/stowage \
  && install -d -o node -g node -m 700 /data
USER node
ENV NODE_ENV=production STOWAGE_HOST=0.0.0.0 STOWAGE_PORT=3000 STOWAGE_DATA=/data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=5s --timeout=3s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.STOWAGE_PORT}/health/ready`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["stowage"]
CMD ["serve"]
