using System.Runtime.InteropServices;

namespace Sparsel1;

/// <summary>Pinned elements on their way to native code.</summary>
[StructLayout(LayoutKind.Sequential)]
internal readonly unsafe struct Slice(void* data, long size, int type = 0)
{
    private readonly void* data = data;
    private readonly long size = size;
    private readonly int type = type;
}
