FROM node:26-slim AS build
WORKDIR /src
COPY . .
RUN node infra/setup/main.js packages build

# The bundle holds its dependencies, so the image needs no node_modules.
FROM node:26-slim
WORKDIR /app
COPY --from=build /src/package.json package.json
COPY --from=build /src/apps/cli/dist dist
ENV NODE_ENV=production
USER node
ENTRYPOINT ["node", "dist/hookledger.js"]
CMD ["start"]
