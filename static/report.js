// A browser prints without the pictures that it has put off loading. They are fetched one at a time, to spare the server.
for (const picture of document.querySelectorAll("#findings img[loading=lazy]")) {
  picture.loading = "eager";
  await picture.decode().catch(() => {});
}
