import { fileURLToPath } from "node:url";
import { freePort, testNats } from "@hookledger/sandbox/testing";
import { eventually } from "../rig/deployment.fixture.ts";

/** `npm run test:faults` puts it there. */
const binary = fileURLToPath(new URL("../../../../.tools/nats/nats-server", import.meta.url));

/** One server of 2.10 or later. `report` is what it says of its own JetStream. */
export async function startRecentNats({ config, env }) {
  const monitor = `127.0.0.1:${await freePort()}`;
  const server = await testNats({ binary, env, config: `http: "${monitor}"\n${config}` });
  return { ...server, report: async () => (await fetch(`http://${monitor}/jsz`)).json() };
}

/** Three of them, by name in `nodes`. It resolves once they have a leader that knows the other two. */
export async function startNatsCluster({ config, env }) {
  const addresses = await Promise.all([0, 1, 2].map(async () => `127.0.0.1:${await freePort()}`));
  const routes = JSON.stringify(addresses.map((address) => `nats://${address}`));
  const servers = await Promise.all(
    addresses.map((address, index) =>
      startRecentNats({
        env,
        config: `${config}\nserver_name: n${index}\ncluster { name: faults, listen: "${address}", routes: ${routes} }`,
      }),
    ),
  );
  await eventually(async () => {
    const reports = await Promise.all(servers.map((server) => server.report()));
    if (!reports.some(({ meta_cluster }) => meta_cluster?.replicas?.filter(({ current }) => current).length === 2))
      throw new Error("the cluster has not formed");
  });
  return {
    url: servers.map(({ url }) => url).join(","),
    nodes: Object.fromEntries(servers.map((server, index) => [`n${index}`, server])),
    stop: () => Promise.all(servers.map((server) => server.stop())),
  };
}
