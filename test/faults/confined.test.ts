import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, inject, test } from "vitest";
import { ROOT } from "../../src/main/paths.ts";
import { fileIn, HARD, scratch } from "../helpers.ts";

/** Runs a script with its own mounts and a network that has only loopback. */
const confined = (script: string, env = {}) =>
  spawnSync(
    "unshare",
    ["--map-root-user", "--net", "--mount", "sh", "-c", `rungs() { "$NODE" "$RUNGS" "$@"; }; ${script}`],
    {
      encoding: "utf8",
      env: { ...process.env, NODE: process.execPath, RUNGS: join(ROOT, "bin", "rungs.js"), ...env },
    },
  );

/** The kernel's counts of tries to reach anything, by any process of the namespace. */
function attemptsIn(output: string): number[] {
  const count = (protocol: string, name: string) => {
    const [names, values] = output
      .split("\n")
      .filter((line) => line.startsWith(`${protocol}: `))
      .map((line) => line.split(" "));
    return Number(values[names.indexOf(name)]);
  };
  return [
    count("Ip", "OutNoRoutes"),
    count("Tcp", "ActiveOpens"),
    count("Udp", "OutDatagrams"),
    Number(/Ip6OutNoRoutes\s+(\d+)/.exec(output)?.[1] ?? 0),
  ];
}
const watched = (script: string, env = {}) =>
  confined(`ip link set lo up; ${script}; cat /proc/net/snmp /proc/net/snmp6`, env);

describe.skipIf(confined("ip link set lo up && mount -t tmpfs none /mnt").status !== 0)("in a namespace", () => {
  test("an attempt to connect is counted", () =>
    expect(attemptsIn(watched("rungs models get qwen3-4b", { RUNGS_HOME: scratch() }).stdout)).not.toEqual([
      0, 0, 0, 0,
    ]));

  test("every feature works with no connection tried, no text logged and no file left elsewhere", () => {
    const [home, data] = [scratch(), scratch()];
    const env = {
      HOME: home,
      XDG_CACHE_HOME: home,
      RUNGS_HOME: data,
      RUNGS_GPU: "off",
      RUNGS_DEBUG: "1",
      MODEL: inject("model"),
    };
    const { stdout, stderr } = watched(
      `"$NODE" "${join(import.meta.dirname, "session.ts")}" "$RUNGS_HOME" "$MODEL" && rungs doctor && echo passed`,
      env,
    );
    expect(stdout, stderr).toMatch(/suggestions 1[\s\S]*passed/);
    expect(attemptsIn(stdout)).toEqual([0, 0, 0, 0]);
    expect(stdout + stderr).not.toContain("zyxwvut");
    expect([readdirSync(home), readdirSync(data).filter((name) => !name.includes(".sqlite"))]).toEqual([[], []]);
  });

  test("a full disk and a read-only folder each get a message, and the old files stand", () => {
    const folder = scratch();
    const env = { FILE: fileIn(folder, "a.txt", HARD), BACKUP: join(folder, "a.rungs"), RUNGS_HOME: "/mnt/data" };
    const { stdout } = confined(
      `exec 2>&1; mount -t tmpfs -o size=1m none /mnt; echo old > /mnt/out.pdf; rungs library backup "$BACKUP"
      cat /dev/zero > /mnt/filler 2> /dev/null; rungs convert "$FILE" -o /mnt/out.pdf; rungs library restore "$BACKUP"
      rm /mnt/filler; rungs library restore "$BACKUP"
      mount -o remount,ro /mnt; rungs convert "$FILE" -o /mnt/out.pdf; rungs --browser; cat /mnt/out.pdf; ls /mnt`,
      env,
    );
    expect(stdout.trim().split("\n").slice(1)).toEqual([
      expect.stringMatching(/disk is full/),
      expect.stringMatching(/disk is full/),
      expect.stringMatching(/Added 0 texts/),
      expect.stringMatching(/not allowed/),
      expect.stringMatching(/not allowed/),
      "old",
      "data",
      "out.pdf",
    ]);
  });
});
