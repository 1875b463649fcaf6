import BaseTestSupport
import Basics
import Platform
import Testing

struct ProcessorTests {
  func quota(groups: String, _ files: [String: String]) throws -> Int? {
    let sandbox = try Sandbox()
    try (sandbox.home / "proc/self/cgroup").write(groups.utf8)
    for (path, text) in files { try (sandbox.home / "sys/fs/cgroup" / path).write(text.utf8) }
    return Processors.quota(under: sandbox.home)
  }

  @Test func aSlicesLimitHoldsForTheServicesInIt() throws {
    let files = ["a.slice/cpu.max": "250000 100000\n", "a.slice/b.service/cpu.max": "800000 100000\n"]
    #expect(try quota(groups: "0::/a.slice/b.service\n", files) == 3)
  }

  @Test func aContainerSeesItsOwnGroupAtTheTop() throws {
    let files = ["cpu/cpu.cfs_quota_us": "50000\n", "cpu/cpu.cfs_period_us": "100000\n"]
    #expect(try quota(groups: "5:cpuset:/\n4:cpu,cpuacct:/docker/abc\n0::/\n", files) == 1)
  }

  @Test func withoutALimitThereIsNoQuota() throws {
    let files = ["cpu.max": "max 100000\n", "cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"]
    #expect(try quota(groups: "1:cpu:/\n0::/\n", files) == nil)
  }
}
