using System.Runtime.InteropServices;

namespace Sparsel1;

internal static class NativeLibrary
{
    private static bool isLoaded;

    /// <summary>The runtime's own message has the paths and the causes, but not the platform.</summary>
    public static void Require()
    {
        try
        {
            isLoaded = isLoaded || sl1_version().Length > 0;
        }
        catch (Exception cause) when (cause is DllNotFoundException or BadImageFormatException)
        {
            throw new DllNotFoundException(
                $"sparsel1 cannot load its native library on {RuntimeInformation.OSDescription} "
                + $"({RuntimeInformation.ProcessArchitecture}) from {AppContext.BaseDirectory}. "
                + $"The package has one for linux-x64. {cause.Message}",
                cause);
        }
    }
}
