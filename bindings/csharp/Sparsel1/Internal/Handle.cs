using System.Runtime.InteropServices;

namespace Sparsel1;

/// <summary>A native object. A new one stands for an argument that is left out.</summary>
internal abstract class Handle() : SafeHandle(IntPtr.Zero, ownsHandle: true)
{
    public override bool IsInvalid => handle == IntPtr.Zero;

    protected abstract void Destroy(IntPtr address);

    protected override bool ReleaseHandle()
    {
        Destroy(handle);
        return true;
    }
}

internal static class Absent<T> where T : Handle, new()
{
    public static readonly T Handle = new();
}
