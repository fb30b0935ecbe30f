package dev.sitegate.cli.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.primitives.Ints;
import dev.sitegate.message.RequestParser;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Objects;
import org.apache.poi.hssf.usermodel.HSSFRichTextString;
import org.apache.poi.ss.usermodel.RichTextString;
import org.apache.poi.xssf.model.SharedStrings;
import org.apache.poi.xssf.usermodel.XSSFRichTextString;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * A workbook's texts, which its cells refer to by number. They go to a temporary file, since POI's
 * own table holds them in the heap, and a full sheet has millions.
 */
final class SheetStrings extends DefaultHandler implements SharedStrings, Closeable {
  private final FileChannel file =
      FileChannel.open(Files.createTempFile("sitegate", ".strings"), READ, WRITE, DELETE_ON_CLOSE);
  private final OutputStream out = new BufferedOutputStream(Channels.newOutputStream(file), 65_536);
  private final StringBuilder text = new StringBuilder();
  private ByteBuffer stored = ByteBuffer.allocate(0);
  private int[] starts = {0};
  private int count;
  private boolean inText;
  private boolean phonetic;

  SheetStrings() throws IOException {}

  @Override
  public void startElement(String uri, String name, String qualified, Attributes attributes) {
    // Japanese Excel keeps how a name was typed beside the name.
    phonetic |= name.equals("rPh");
    inText = name.equals("t") && !phonetic;
  }

  @Override
  public void characters(char[] characters, int start, int length) {
    // What is kept of a longer text is enough to have its row refused.
    if (inText && text.length() <= 16 * RequestParser.MAX_BYTES) {
      text.append(characters, start, length);
    }
  }

  @Override
  public void endElement(String uri, String name, String qualified) throws SAXException {
    inText = false;
    phonetic &= !name.equals("rPh");
    try {
      if (name.equals("si")) {
        byte[] bytes = unescape(text.toString()).getBytes(UTF_8);
        text.setLength(0);
        out.write(bytes);
        starts = Ints.ensureCapacity(starts, ++count + 1, count / 2);
        starts[count] = starts[count - 1] + bytes.length;
      } else if (name.equals("sst")) {
        out.flush();
        stored = file.map(FileChannel.MapMode.READ_ONLY, 0, file.size());
      }
    } catch (IOException e) {
      throw new SAXException(
          new Table.BrokenException(
              1, "the temporary folder cannot take the workbook's texts: " + e.getMessage()));
    }
  }

  /** Excel writes a carriage return as {@code _x000D_}. */
  static String unescape(String text) {
    return text.contains("_x") ? new XSSFRichTextString(text).getString() : text;
  }

  @Override
  public RichTextString getItemAt(int index) {
    byte[] bytes = new byte[starts[Objects.checkIndex(index, count) + 1] - starts[index]];
    stored.get(starts[index], bytes);
    // The other kind builds an XML document for each text.
    return new HSSFRichTextString(new String(bytes, UTF_8));
  }

  @Override
  public int getCount() {
    return count;
  }

  @Override
  public int getUniqueCount() {
    return count;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
